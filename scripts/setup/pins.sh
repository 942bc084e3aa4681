# shellcheck shell=bash
# The versions that come from conda-forge and PyPI. A change here makes a new environment.
# shellcheck disable=SC2034

case $(uname -m) in
    aarch64) conda_platform=linux-aarch64 ;;
    *) conda_platform=linux-64 ;;
esac

# Programs that are built on this sysroot run with glibc 2.28, which EL8 has.
conda_compiler=("gxx_$conda_platform=14.3" "sysroot_$conda_platform=2.28")

conda_core=(
    "${conda_compiler[@]}" cmake=3.31 ninja=1.13 pkg-config=0.29 python=3.12 pip
    cli11=2.7 fmt=12.2 libdeflate=1.25 libhwy=1.4 libpng=1.6 mpfr=4.2 nlohmann_json=3.12
    tomlplusplus=3.3 utfcpp=4.09 zlib=1.3 freetype=2.14 libharu=2.4 font-ttf-dejavu-sans-mono=2.37
    # A later one loads a JPEG 2000 library too. All of its builds need a libdeflate before 1.26.
    openexr=3.3
)
conda_libraries=(
    "${conda_core[@]}" gtest=1.17 gmock=1.17
    glfw=3.4 imgui=1.91.8 libgl-devel=1.7 font-ttf-ubuntu=0.83
    qtawesome=1.3.1 # For its copy of Font Awesome 4.7, which later versions lack. It brings no Qt.
    # Dear ImGui links to these. A later one needs SDL 3 as well, which the archive would have to hold.
    sdl2=2.30 libvulkan-headers=1.4 libvulkan-loader=1.4
)
pypi_libraries=(glad2==2.0.8)

# For the Python package, which has no window.
conda_wheel_libraries=("${conda_core[@]}")
pypi_wheel_libraries=(auditwheel==6.8.2 patchelf==0.17.2.4)
pypi_nanobind=nanobind==3.1.0
pypi_wheel_builder=(build scikit-build-core==1.2.1 "$pypi_nanobind")

conda_test_tools=(ffmpeg=7.1 mesa-llvmpipe=26.2 openmpi=5.0 xdotool=4 xorg-xvfb-server=21.1)

conda_cuda=("${conda_compiler[@]}" cuda-nvcc cuda-cudart-static cuda-nvtx-dev)
conda_cuda_12=cuda-version=12.9
conda_cuda_13=cuda-version=13.0
# For the lab. CUDA 12's serve every driver and card that the program does.
conda_nvrtc=(cuda-nvrtc cuda-nvdisasm cuda-cudart-dev cuda-cccl "$conda_cuda_12")

# The newest needs Python 3.10, and EL9 has 3.9.
pypi_rattler='py-rattler>=0.12,<0.31'
pypi_windows_ffmpeg=imageio-ffmpeg==0.6.0
pypi_nvrtc=nvidia-cuda-nvrtc-cu12==12.9.86
pypi_linters=(mypy==1.18.2 ruff==0.14.0 "$pypi_rattler")
# The package's own needs, those of its extra `notebook` but for the lab's compiler, and the tests'.
pypi_python_tests=(
    'numpy==2.*' 'nanobind-backend==1.*' 'anywidget<1' ipython 'matplotlib==3.*' psutil
    pytest ipykernel nbclient nbformat scikit-build-core "$pypi_nanobind" types-psutil
)
