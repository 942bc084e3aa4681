// The runtime's calls for devices, streams, graphs and events.
#include <initializer_list>

#include "cuda/driver/driver.h"

using juliascope::ask;
using juliascope::call;
using juliascope::driver;
using juliascope::Driver;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cudaError_t cudaDriverGetVersion(int* version) {
    *version = driver().version;
    return cudaSuccess;
}

// The driver keeps no last error, so there is none to clear.
cudaError_t cudaGetLastError() {
    return cudaSuccess;
}

const char* cudaGetErrorString(cudaError_t status) {
    const char* text = nullptr;
    if (driver().cuGetErrorString != nullptr)
        driver().cuGetErrorString(static_cast<CUresult>(status), &text);
    return text != nullptr ? text : "unknown error";
}

cudaError_t cudaGetDeviceCount(int* count) {
    return ask(&Driver::cuDeviceGetCount, count);
}

cudaError_t cudaGetDevice(int* device) {
    *device = juliascope::current_device();
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return juliascope::make_current(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr which, int index) {
    CUdevice device = 0;
    if (const cudaError_t status = ask(&Driver::cuDeviceGet, &device, index)) return status;
    return ask(&Driver::cuDeviceGetAttribute, value, static_cast<CUdevice_attribute>(which),
               device);
}

// Fills in only the properties that describe_device() reads.
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int index) {
    CUdevice device = 0;
    if (const cudaError_t status = ask(&Driver::cuDeviceGet, &device, index)) return status;
    const auto get = [&](int& value, cudaDeviceAttr which) {
        return cudaDeviceGetAttribute(&value, which, index);
    };
    for (const cudaError_t status :
         {ask(&Driver::cuDeviceGetName, properties->name, int{sizeof properties->name}, device),
          ask(&Driver::cuDeviceTotalMem, &properties->totalGlobalMem, device),
          get(properties->major, cudaDevAttrComputeCapabilityMajor),
          get(properties->minor, cudaDevAttrComputeCapabilityMinor),
          get(properties->multiProcessorCount, cudaDevAttrMultiProcessorCount),
          get(properties->maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor)}) {
        if (status != cudaSuccess) return status;
    }
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return call(&Driver::cuStreamCreate, stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return call(&Driver::cuStreamDestroy, stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return call(&Driver::cuStreamSynchronize, stream);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    return call(&Driver::cuStreamBeginCapture, stream, static_cast<CUstreamCaptureMode>(mode));
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    return call(&Driver::cuStreamEndCapture, stream, graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* ready, cudaGraph_t graph,
                                          unsigned long long flags) {
    return call(&Driver::cuGraphInstantiateWithFlags, ready, graph, flags);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
    return call(&Driver::cuGraphLaunch, ready, stream);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return call(&Driver::cuGraphDestroy, graph);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) {
    return call(&Driver::cuGraphExecDestroy, ready);
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    return call(&Driver::cuEventCreate, event, CU_EVENT_DEFAULT);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return call(&Driver::cuEventDestroy, event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return call(&Driver::cuEventRecord, event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return call(&Driver::cuEventSynchronize, event);
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
    return call(&Driver::cuEventElapsedTime, ms, start, end);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
