// Cuts PTX into words, strings and single marks.
#pragma once

#include <cctype>
#include <charconv>
#include <optional>
#include <string_view>
#include <utility>

#include "app/simulator/program.h"
#include "render/base/text.h"

namespace juliascope::simulator {

// Decimal, or hexadecimal after 0x. The bits of a float follow 0f, and those of a double 0d.
inline std::optional<Word> whole_number_in(std::string_view text) {
    if (text.ends_with('U')) text.remove_suffix(1);
    const bool is_hex = text.size() > 2 && text[0] == '0' &&
                        std::string_view("xXfFdD").find(text[1]) != std::string_view::npos;
    if (is_hex) text.remove_prefix(2);
    Word number = 0;
    const auto [stop, error] =
        std::from_chars(text.data(), text.data() + text.size(), number, is_hex ? 16 : 10);
    return error == std::errc() && stop == text.data() + text.size() ? std::optional(number)
                                                                     : std::nullopt;
}

// Each function throws Unsupported if it does not find what it should.
class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(text) { advance(); }

    // Empty at the end. A word keeps its dots, as "ld.global.u32" does.
    [[nodiscard]] std::string_view next() const { return next_; }

    std::string_view take() {
        if (next_.empty()) throw Unsupported("PTX that ends too soon");
        const std::string_view token = next_;
        advance();
        return token;
    }
    bool take_if(std::string_view token) { return next_ == token && !take().empty(); }
    void expect(std::string_view token) {
        if (!take_if(token)) refuse();
    }
    void skip_past(std::string_view token) {
        while (!take_if(token)) take();
    }

    Word take_number(Word most = ~Word{0}) {
        const bool negative = take_if("-");
        const std::optional<Word> size = whole_number_in(next_);
        if (!size || (negative ? -*size : *size) > most) refuse();
        take();
        return negative ? -*size : *size;
    }

    [[noreturn]] void refuse() const { throw Unsupported(quote(next_) + " at that place in PTX"); }

private:
    static bool continues_word(char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               std::string_view("_$%.").find(c) != std::string_view::npos;
    }

    [[nodiscard]] std::size_t end_of(std::string_view closing, std::size_t from) const {
        const std::size_t place = rest_.find(closing, from);
        return place == std::string_view::npos ? rest_.size() : place + closing.size();
    }

    void advance() {
        for (;;) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
            if (!rest_.starts_with("//") && !rest_.starts_with("/*")) break;
            rest_.remove_prefix(end_of(rest_[1] == '/' ? "\n" : "*/", 2));
        }
        std::size_t length = rest_.starts_with('"') ? end_of("\"", 1) : 0;
        // Directives may touch, as in ".reg.b32".
        while (!rest_.starts_with('"') && length < rest_.size() && continues_word(rest_[length]) &&
               (length == 0 || rest_[0] != '.' || rest_[length] != '.'))
            ++length;
        next_ = rest_.substr(0, std::max<std::size_t>(length, 1));
        rest_.remove_prefix(next_.size());
    }

    std::string_view rest_;
    std::string_view next_;
};

}  // namespace juliascope::simulator
