// A file that appears whole or not at all. It is written beside its target and renamed at the end,
// so a failure leaves no partial file, and leaves any older file as it was.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace juliascope {

enum class IfExists { replace, refuse };
// A synced file outlasts a power cut. That means waiting for the disk.
enum class Durability { synced, cached };

class AtomicFile {
public:
    // Throws InputError if the path cannot be written to.
    AtomicFile(const std::filesystem::path& path, IfExists if_exists);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    // These throw std::runtime_error, as when the disk is full.
    void require_space(std::uintmax_t bytes) const;
    void write(const void* data, std::size_t bytes);
    void write(std::string_view text) { write(text.data(), text.size()); }
    // For a format whose start tells where later parts lie. A pipe cannot take this.
    void write_at(std::uint64_t offset, const void* data, std::size_t bytes);
    // If the finished file cannot take its name, it is kept under another, which the error gives.
    // Windows refuses to replace a file that a player or a viewer holds open.
    void commit(Durability durability = Durability::synced);

    // Where another program can write the contents, in place of write().
    [[nodiscard]] std::filesystem::path path_while_writing() const;
    // Lets another program read there what has been written so far.
    void flush();
    // Whether that program has written nothing. Of a pipe or a device, this cannot be known.
    [[nodiscard]] bool is_empty() const;

private:
    struct Close {
        void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
    };

    friend void write_file(const std::filesystem::path& path, std::string_view text,
                           IfExists if_exists, Durability durability);

    void take_name();
    [[noreturn]] void keep_under_another_name(std::string_view reason);
    [[nodiscard]] std::string failure(std::string_view reason) const;

    std::filesystem::path name_;       // As the user gave it.
    std::filesystem::path target_;     // With symbolic links followed.
    std::filesystem::path temporary_;  // Empty once renamed, and for a pipe or a device.
    bool unnamed_ = false;             // The file gets its temporary name only when complete.
    bool worth_keeping_ = true;        // If the rename fails, keep it under another name.
    IfExists if_exists_;
    std::uint64_t position_ = 0;
    std::unique_ptr<std::FILE, Close> file_;
};

// Writes a small file whole. The caller can simply try again, so a failure leaves nothing behind.
void write_file(const std::filesystem::path& path, std::string_view text, IfExists if_exists,
                Durability durability = Durability::synced);

}  // namespace juliascope
