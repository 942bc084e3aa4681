# An image for servers and clusters: the program with CUDA, and no window. docs/platforms.md says how
# to run it. The GPU's driver comes from the host.
ARG BASE=debian:13-slim

FROM ${BASE} AS build
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates python3
WORKDIR /juliascope
COPY . .
# For example --build-arg CUDA=13.
ARG CUDA=12
RUN JULIASCOPE_FETCH_CUDA=$CUDA scripts/package archive -DJULIASCOPE_GUI=OFF && \
    mkdir /opt/juliascope && \
    tar --extract --strip-components 1 --file build-package/juliascope-*.tar.gz --directory /opt/juliascope

FROM ${BASE}
RUN apt-get update && apt-get install --yes --no-install-recommends ffmpeg && \
    rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/juliascope /opt/juliascope
ENV PATH=/opt/juliascope/bin:$PATH NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility
WORKDIR /out
ENTRYPOINT ["juliascope"]
CMD ["info"]
