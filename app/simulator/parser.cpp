#include "app/simulator/parser.h"

#include <fmt/format.h>

#include <cstring>

#include "app/simulator/names.h"

namespace juliascope::simulator {
namespace {

constexpr Word most_variable_bytes = Word{1} << 28;
constexpr Word most_frame_bytes = 512 * 1024;  // As on a GPU.
constexpr Word most_declared_registers = 1 << 18;

// Such as `.align 8 .b8 name[16]`.
struct Declaration {
    std::string name;
    Type type;
    std::size_t alignment = 1;
    std::size_t bytes = 0;  // 0 for an array with no size.
};

// Makes room at the end of `used` bytes.
Slot append(std::size_t& used, const Declaration& declaration) {
    const std::size_t offset =
        (used + declaration.alignment - 1) / declaration.alignment * declaration.alignment;
    used = offset + declaration.bytes;
    if (used > most_frame_bytes) throw Unsupported("variables of over 512 KiB in a function");
    return {offset, declaration.bytes};
}

class Parser {
public:
    Parser(std::string_view ptx, Word own_file) : tokens_(ptx), own_file_(own_file) {}

    Program run() {
        while (!tokens_.next().empty()) {
            const std::string_view word = tokens_.take();
            if (word == ".entry" || word == ".func") {
                read_function(word == ".entry");
            } else if (word == ".global" || word == ".const") {
                read_variable();
            } else if (word == ".shared") {
                read_shared();
            } else if (word == ".section") {
                tokens_.skip_past("}");
            }  // The rest, such as .version and .visible, does not change what the code does.
        }
        return std::move(program_);
    }

private:
    Declaration take_declaration() {
        Declaration declaration;
        std::size_t count = 1;
        while (tokens_.next().starts_with('.')) {
            const std::string_view word = tokens_.take().substr(1);
            if (word == "align") declaration.alignment = tokens_.take_number(4096);
            if (word == "attribute") tokens_.skip_past(")");
            if (word == "v2" || word == "v4") count = word == "v2" ? 2 : 4;
            declaration.type = type_named(word).value_or(declaration.type);
        }
        declaration.name = tokens_.take();
        declaration.alignment =
            std::max<std::size_t>({1, declaration.alignment, count * declaration.type.bytes()});
        if (tokens_.take_if("[")) {
            count *= tokens_.next() == "]" ? 0 : tokens_.take_number(most_variable_bytes);
            tokens_.expect("]");
        }
        declaration.bytes = count * declaration.type.bytes();
        return declaration;
    }

    void read_shared() {
        const Declaration declaration = take_declaration();
        names_.declare(
            declaration.name,
            declaration.bytes == 0
                ? Symbol{Symbol::Kind::dynamic_shared}
                : Symbol{Symbol::Kind::shared, append(program_.static_shared_bytes, declaration)});
        tokens_.expect(";");
    }

    void read_variable() {
        const Declaration declaration = take_declaration();
        variable_bytes_ += declaration.bytes;
        if (variable_bytes_ > most_variable_bytes) throw Unsupported("variables of over 256 MiB");
        names_.declare(declaration.name, {Symbol::Kind::variable, {}, program_.variables.size()});
        Variable& variable = program_.variables.emplace_back();
        variable.bytes.resize(declaration.bytes);
        if (tokens_.take_if("=")) {
            const bool is_list = tokens_.take_if("{");
            std::size_t offset = 0;
            do {
                if (offset + declaration.type.bytes() > declaration.bytes) tokens_.refuse();
                const Word value = take_initial_value(variable, offset);
                if (declaration.bytes > 0)
                    std::memcpy(&variable.bytes[offset], &value, declaration.type.bytes());
                offset += declaration.type.bytes();
            } while (tokens_.take_if(","));
            if (is_list) tokens_.expect("}");
        }
        tokens_.expect(";");
    }

    // A number, or an address such as generic(name)+8. A packed struct has its addresses byte by
    // byte, as 0xFF(name), 0xFF00(name) and so on.
    Word take_initial_value(Variable& variable, std::size_t offset) {
        Word byte_mask = 0;
        if (tokens_.next() == "-" || whole_number_in(tokens_.next())) {
            byte_mask = tokens_.take_number();
            if (!tokens_.take_if("(")) return byte_mask;
        }
        if (tokens_.take_if("generic")) tokens_.expect("(");
        const Symbol symbol = names_.symbol(tokens_.take());
        tokens_.take_if(")");
        Word value = tokens_.take_if("+") ? tokens_.take_number() : 0;
        tokens_.take_if(")");
        if (symbol.kind == Symbol::Kind::function) {
            value += symbol.index + 1;
        } else if (byte_mask <= 0xff) {
            if (symbol.kind != Symbol::Kind::variable || offset + 8 > variable.bytes.size())
                tokens_.refuse();
            variable.pointers.emplace_back(offset, symbol.index);
        }
        return byte_mask == 0 ? value : value >> std::countr_zero(byte_mask);
    }

    using Parameters = std::vector<std::pair<std::string, Symbol>>;

    std::vector<Slot> take_parameters(std::size_t& used, Symbol::Kind kind, Parameters& named) {
        std::vector<Slot> slots;
        if (!tokens_.take_if("(")) return slots;
        while (!tokens_.take_if(")")) {
            tokens_.expect(".param");
            const Declaration declaration = take_declaration();
            named.emplace_back(declaration.name,
                               Symbol{kind, slots.emplace_back(append(used, declaration))});
            tokens_.take_if(",");
        }
        return slots;
    }

    // A function may be declared before it is defined.
    void read_function(bool is_kernel) {
        function_ = {};
        is_kernel_ = is_kernel;
        Parameters parameters;
        std::size_t argument_bytes = 0;
        function_.results =
            take_parameters(function_.frame_bytes, Symbol::Kind::in_frame, parameters);
        function_.name = tokens_.take();
        function_.parameters =
            is_kernel ? take_parameters(argument_bytes, Symbol::Kind::argument, parameters)
                      : take_parameters(function_.frame_bytes, Symbol::Kind::in_frame, parameters);
        index_ = static_cast<std::size_t>(
            std::ranges::find(program_.functions, function_.name, &Function::name) -
            program_.functions.begin());
        if (index_ == program_.functions.size()) program_.functions.push_back(function_);
        names_.declare(function_.name, {Symbol::Kind::function, {}, index_});

        while (tokens_.next() != "{") {
            const std::string_view word = tokens_.take();
            if (word == ";") return;
            if (word != ".maxntid") continue;
            Word threads = tokens_.take_number(65536);
            while (tokens_.take_if(",")) threads *= tokens_.take_number(65536);
            function_.most_block_threads = static_cast<unsigned>(std::min<Word>(threads, 1024));
        }
        read_body(parameters);
        program_.functions[index_] = function_;
    }

    void read_body(const Parameters& parameters) {
        function_.is_defined = true;
        function_.entry = program_.instructions.size();
        function_.first_register = program_.registers;
        line_ = 0;
        names_.open_scope();
        for (const auto& [name, symbol] : parameters) names_.declare(name, symbol);
        int depth = 0;
        do {
            const std::string_view word = tokens_.take();
            if (word == "{" || word == "}") {
                depth += word == "{" ? 1 : -1;
                word == "{" ? names_.open_scope() : names_.close_scope();
            } else if (word.starts_with('.')) {
                read_directive(word);
            } else if (tokens_.take_if(":")) {
                names_.place_label(word);
            } else if (word != ";") {
                read_statement(word);
            }
        } while (depth > 0);
        names_.close_scope();
        builder_.begin_statement(line_, zero_register, false);
        builder_.add(Op::leave);
        function_.end_register = program_.registers;
        append(function_.frame_bytes, {"", {}, 16, 0});  // The next frame starts there.
    }

    void read_directive(std::string_view word) {
        if (word == ".loc") return read_place();
        if (word == ".shared") return read_shared();
        if (word == ".reg") return read_registers();
        if (word == ".local" || word == ".param") {
            const Declaration declaration = take_declaration();
            names_.declare(declaration.name,
                           {Symbol::Kind::in_frame, append(function_.frame_bytes, declaration)});
        } else if (word != ".pragma" && word != ".callprototype") {
            throw Unsupported("the directive " + quote(word));
        }
        tokens_.skip_past(";");
    }

    // `%r<3>` declares %r0, %r1 and %r2.
    void read_registers() {
        while (tokens_.next().starts_with('.')) tokens_.take();
        do {
            const std::string name(tokens_.take());
            if (!tokens_.take_if("<")) {
                names_.declare(name, {});
                continue;
            }
            for (Word i = tokens_.take_number(most_declared_registers); i-- > 0;)
                names_.declare(name + std::to_string(i), {});
            tokens_.expect(">");
        } while (tokens_.take_if(","));
        tokens_.expect(";");
    }

    // `.loc file line column`. Code from a header gets the line of the student's that it was
    // inlined at, which an earlier .loc has given.
    void read_place() {
        const auto take_place = [&] {
            return std::array{tokens_.take_number(), tokens_.take_number(1 << 30),
                              tokens_.take_number()};
        };
        const std::array place = take_place();
        int line = 0;
        if (tokens_.take_if(",")) {
            tokens_.skip_past("inlined_at");
            const std::array caller = take_place();
            line = caller[0] == own_file_ ? static_cast<int>(caller[1]) : lines_[caller];
        }
        if (place[0] == own_file_ && place[1] > 0) line = static_cast<int>(place[1]);
        lines_[place] = line;
        if (line > 0) line_ = line;
    }

    void read_statement(std::string_view word) {
        builder_.begin_statement(line_, zero_register, false);
        if (word == "@") {
            const Operand guard = names_.take_operand(tokens_);
            builder_.begin_statement(line_, guard.registers.front(), !guard.negated);
            word = tokens_.take();
        }
        Statement statement{word, split(word, '.'), {}};
        try {
            read_rest(statement);
            if (tokens_.next() != ";") tokens_.refuse();
        } catch (const Unsupported&) {
            builder_.add(Op::unsupported).target = program_.unsupported.size();
            program_.unsupported.push_back("the instruction " + plain_text(word));
        }
        tokens_.skip_past(";");
    }

    void read_rest(Statement& statement) {
        if (statement.name() == "call") return read_call();
        if (statement.name() == "ret") {
            builder_.add(Op::leave);
        } else if (statement.name() == "bra") {
            names_.aim_at(tokens_.take());
            builder_.add(Op::branch);
        } else {
            while (tokens_.next() != ";") {
                statement.operands.push_back(names_.take_operand(tokens_));
                if (!tokens_.take_if(",")) break;
            }
            translate(builder_, statement, is_kernel_);
        }
    }

    std::vector<Slot> take_slots() {
        std::vector<Slot> slots;
        if (!tokens_.take_if("(")) return slots;
        while (!tokens_.take_if(")")) {
            const Symbol& symbol = names_.symbol(tokens_.take());
            if (symbol.kind != Symbol::Kind::in_frame) tokens_.refuse();
            slots.push_back(symbol.slot);
            tokens_.take_if(",");
        }
        tokens_.take_if(",");
        return slots;
    }

    // call (results), function, (arguments), prototype;
    void read_call() {
        Call call{index_, {}, take_slots()};
        const Register function = builder_.value_of(names_.take_operand(tokens_), {});
        tokens_.take_if(",");
        call.arguments = take_slots();
        if (tokens_.next() != ";") tokens_.take();
        Instruction& instruction = builder_.add(Op::call);
        instruction.in[0] = function;
        instruction.target = program_.calls.size();
        program_.calls.push_back(std::move(call));
    }

    Tokens tokens_;
    Word own_file_;
    Builder builder_;
    Program& program_ = builder_.program;
    Names names_{builder_};
    std::size_t variable_bytes_ = 0;
    std::map<std::array<Word, 3>, int> lines_;

    // Of the function that is being read.
    Function function_;
    std::size_t index_ = 0;
    bool is_kernel_ = false;
    int line_ = 0;
};

}  // namespace

Program parse_ptx(std::string_view ptx, std::string_view source_name) {
    return Parser(ptx, number_of_file(ptx, source_name)).run();
}

Word number_of_file(std::string_view ptx, std::string_view name) {
    for (const std::string_view line : lines_of(ptx)) {
        if (!trimmed(line).starts_with(".file")) continue;
        const std::vector<std::string> words = words_of(line, 2);
        for (const char before : {'/', '\\', '"'}) {
            if (words.size() == 2 &&
                line.find(fmt::format("{}{}\"", before, name)) != std::string_view::npos)
                return whole_number_in(words[1]).value_or(0);
        }
    }
    return 0;
}

}  // namespace juliascope::simulator
