// An object for each thread, made when the thread first asks and destroyed when it ends.
#pragma once

#include <pthread.h>

#include <memory>
#include <new>

namespace juliascope {

// `thread_local` would do, but MinGW frees such a variable before it runs its destructor.
template <typename T>
T& per_thread() {
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        if (pthread_key_create(&made, [](void* own) { delete static_cast<T*>(own); }) != 0)
            throw std::bad_alloc();
        return made;
    }();
    if (void* own = pthread_getspecific(key)) return *static_cast<T*>(own);
    auto made = std::make_unique<T>();
    if (pthread_setspecific(key, made.get()) != 0) throw std::bad_alloc();
    return *made.release();
}

}  // namespace juliascope
