# What this machine's NVIDIA driver says of itself. CMake's own `native` fails where there is no GPU.

# GPUS gets the architectures, such as "61;90". NEWEST gets the newest major version of CUDA that the
# driver runs, with 11 for any that is too old. Both are "" if there is no driver.
function(ask_driver gpus_result newest_result)
    # WSL2 keeps it off some users' paths.
    find_program(smi nvidia-smi PATHS /usr/lib/wsl/lib NO_CMAKE_SYSTEM_PATH NO_CACHE)
    execute_process(COMMAND "${smi}" --query-gpu=compute_cap --format=csv,noheader
        OUTPUT_VARIABLE gpus RESULT_VARIABLE status ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" gpus "${gpus}")
    string(REPLACE "." "" gpus "${gpus}")
    list(REMOVE_DUPLICATES gpus)
    if(NOT status EQUAL 0)
        set(gpus "") # It prints its complaints, version numbers and all, to standard output.
    endif()

    execute_process(COMMAND "${smi}" --query-gpu=driver_version --format=csv,noheader
        OUTPUT_VARIABLE version ERROR_QUIET)
    if(NOT version MATCHES "^([0-9]+)\\.")
        set(newest "")
    elseif(CMAKE_MATCH_1 GREATER_EQUAL 580)
        set(newest 13)
    elseif(CMAKE_MATCH_1 GREATER_EQUAL 525)
        set(newest 12)
    else()
        set(newest 11)
    endif()
    set(${gpus_result} "${gpus}" PARENT_SCOPE)
    set(${newest_result} "${newest}" PARENT_SCOPE)
endfunction()
