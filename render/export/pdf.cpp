// Writes a figure as a PDF of one page, through libharu.
#include <fmt/format.h>
#include <hpdf.h>
#include <utf8.h>

#include <algorithm>
#include <memory>
#include <set>
#include <stdexcept>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/export/figure.h"
#include "render/marks/font.h"

namespace juliascope {
namespace {

// The limits of a page's side, in points.
constexpr double least_page_side = 3;
constexpr double most_page_side = 14'400;

// Tells a reader which character each code of the font stands for. libharu's codes are Unicode's.
std::string unicode_map(const std::set<char32_t>& codes) {
    std::string map =
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
        "1 begincodespacerange <0000> <FFFF> endcodespacerange\n";
    for (const std::uint32_t code : codes)
        map += fmt::format("1 beginbfchar <{0:04X}> <{0:04X}> endbfchar\n", code);
    return map + "endcmap CMapName currentdict /CMap defineresource pop end end\n";
}

// libharu notes its first error, and fails each later call. So errors are looked for only where a
// result is about to be used.
class PdfPage {
public:
    explicit PdfPage(const Figure& figure)
        : pdf_(HPDF_New(nullptr, nullptr), HPDF_Free),
          width_(figure.size.width * figure.points_a_pixel()),
          height_(figure.size.height * figure.points_a_pixel()) {
        if (!pdf_) throw std::bad_alloc();
        // This comes first and is not compressed, so the scene is found at the head of the file.
        add_stream(pdf_->catalog, "JuliascopeScene", figure.scene);
        HPDF_SetCompressionMode(pdf_.get(), HPDF_COMP_ALL);
        HPDF_SetInfoAttr(pdf_.get(), HPDF_INFO_CREATOR, "Juliascope");
        page_ = checked(HPDF_AddPage(pdf_.get()));
        HPDF_Page_SetWidth(page_, real(width_));
        HPDF_Page_SetHeight(page_, real(height_));
        HPDF_Page_SetLineCap(page_, HPDF_ROUND_END);
        HPDF_Page_SetLineJoin(page_, HPDF_ROUND_JOIN);
    }

    void add_picture(Bytes colours, Size size) {
        HPDF_Image image = checked(
            HPDF_LoadRawImageFromMem(pdf_.get(), reinterpret_cast<const HPDF_BYTE*>(colours.data()),
                                     static_cast<HPDF_UINT>(size.width),
                                     static_cast<HPDF_UINT>(size.height), HPDF_CS_DEVICE_RGB, 8));
        image->filter = HPDF_STREAM_FILTER_FLATE_DECODE;
        HPDF_Page_DrawImage(page_, image, 0, 0, real(width_), real(height_));
    }

    void operator()(const Drawing::Line& line) {
        set_stroke(line.colour, line.width);
        HPDF_Page_MoveTo(page_, x_of(line.points.front()), y_of(line.points.front()));
        for (const Offset point : std::span(line.points).subspan(1))
            HPDF_Page_LineTo(page_, x_of(point), y_of(point));
        HPDF_Page_Stroke(page_);
    }

    void operator()(const Drawing::Dot& dot) {
        set_colour(HPDF_Page_SetRGBFill, dot.colour);
        HPDF_Page_Circle(page_, x_of(dot.place), y_of(dot.place), real(points(dot.radius)));
        HPDF_Page_Fill(page_);
    }

    // A text's rim is drawn as lines and not as a second text, so that a search finds the text
    // once.
    void operator()(const Drawing::Text& text) {
        if (text.rim > 0) {
            for (std::vector<Offset>& outline : measures_.outlines_of(text))
                (*this)(Drawing::Line{std::move(outline), 2 * text.rim, text.rim_colour});
        }
        if (font_ == nullptr) load_font();
        // libharu cuts each letter's width down to a whole thousandth. Spacing makes that up.
        const std::u32string codes = utf8::utf8to32(text.text);
        double shortfall = measures_.width_of(text.text);
        for (const char32_t code : codes) {
            codes_.insert(code);
            shortfall -= HPDF_Font_GetUnicodeWidth(font_, static_cast<HPDF_UNICODE>(code)) / 1000.0;
        }
        const Offset start = measures_.start_of(text);
        const HPDF_REAL size = real(points(text.size));
        set_colour(HPDF_Page_SetRGBFill, text.colour);
        HPDF_Page_BeginText(page_);
        HPDF_Page_SetFontAndSize(page_, font_, 1);  // libharu refuses large sizes, but not scales.
        HPDF_Page_SetCharSpace(page_, real(shortfall / static_cast<double>(codes.size())));
        HPDF_Page_SetTextMatrix(page_, size, 0, 0, size, x_of(start), y_of(start));
        HPDF_Page_ShowText(page_, text.text.c_str());
        HPDF_Page_EndText(page_);
    }

    void write(AtomicFile& file) {
        // libharu's own map is of a kind that readers complain of.
        if (font_ != nullptr) add_stream(font_, "ToUnicode", unicode_map(codes_));
        checked(page_);
        HPDF_SaveToStream(pdf_.get());
        checked(page_);
        HPDF_ResetStream(pdf_.get());
        std::vector<HPDF_BYTE> piece(1 << 20);
        for (HPDF_UINT32 left = HPDF_GetStreamSize(pdf_.get()); left > 0;) {
            HPDF_UINT32 count = std::min(left, static_cast<HPDF_UINT32>(piece.size()));
            left -= count;
            HPDF_ReadFromStream(pdf_.get(), piece.data(), &count);
            file.write(checked(piece.data()), count);
        }
    }

private:
    static HPDF_REAL real(double value) { return static_cast<HPDF_REAL>(value); }
    [[nodiscard]] double points(double length) const { return length * std::min(width_, height_); }
    [[nodiscard]] HPDF_REAL x_of(Offset place) const { return real(width_ / 2 + points(place.x)); }
    [[nodiscard]] HPDF_REAL y_of(Offset place) const { return real(height_ / 2 + points(place.y)); }

    template <typename Result>
    Result* checked(Result* result) const {
        const HPDF_STATUS error = HPDF_GetError(pdf_.get());
        if (result != nullptr && error == HPDF_OK) return result;
        throw std::runtime_error(
            fmt::format("libharu could not make the PDF: error {:#x}.", error));
    }

    void set_colour(decltype(HPDF_Page_SetRGBFill)* set, Rgb colour) {
        set(page_, real(colour.r / 255.0), real(colour.g / 255.0), real(colour.b / 255.0));
    }

    void set_stroke(Rgb colour, double width) {
        set_colour(HPDF_Page_SetRGBStroke, colour);
        HPDF_Page_SetLineWidth(page_, real(points(width)));
    }

    static void put(HPDF_Stream stream, std::string_view bytes) {
        HPDF_Stream_Write(stream, reinterpret_cast<const HPDF_BYTE*>(bytes.data()),
                          static_cast<HPDF_UINT>(bytes.size()));
    }

    void add_stream(HPDF_Dict owner, const char* key, std::string_view bytes) {
        HPDF_Dict stream = checked(HPDF_DictStream_New(pdf_->mmgr, pdf_->xref));
        put(stream->stream, bytes);
        HPDF_Dict_Add(owner, key, stream);
    }

    // These are the steps of HPDF_LoadTTFontFromMemory(), which Debian 12's libharu lacks. Only the
    // letters that are used are embedded.
    void load_font() {
        HPDF_Stream file = checked(HPDF_MemStream_New(pdf_->mmgr, 1 << 20));
        put(file, MarkFont::file());
        HPDF_FontDef font = checked(HPDF_TTFontDef_Load(pdf_->mmgr, file, HPDF_TRUE));
        HPDF_List_Add(pdf_->fontdef_list, font);
        const std::string name = font->base_font;
        std::string subset_tag = "JULIAS";
        HPDF_TTFontDef_SetTagName(font, subset_tag.data());
        HPDF_UseUTFEncodings(pdf_.get());
        font_ = checked(HPDF_GetFont(pdf_.get(), name.c_str(), "UTF-8"));
    }

    std::unique_ptr<std::remove_pointer_t<HPDF_Doc>, decltype(&HPDF_Free)> pdf_;
    double width_;  // In points.
    double height_;
    HPDF_Page page_ = nullptr;
    HPDF_Font font_ = nullptr;
    MarkFont measures_;
    std::set<char32_t> codes_;
};

}  // namespace

void check_for_pdf(const Figure& figure) {
    const double width = figure.size.width * figure.points_a_pixel();
    const double height = figure.size.height * figure.points_a_pixel();
    if (std::min(width, height) < least_page_side || std::max(width, height) > most_page_side) {
        throw InputError(fmt::format(
            "the page would be {:.4g} by {:.4g} inches, and a PDF's sides run from 0.042 to 200. "
            "Change --dpi or --size.",
            width / 72, height / 72));
    }
    for (const Drawing::Shape& shape : figure.shapes) {
        const auto* text = std::get_if<Drawing::Text>(&shape);
        if (text == nullptr) continue;
        for (const std::uint32_t code : utf8::utf8to32(text->text)) {
            if (code <= 0xffff) continue;
            throw InputError(fmt::format(
                "the label {} has the character U+{:X}, and those of a PDF end at U+FFFF. Change "
                "it, or write an .svg.",
                quote(text->text), code));
        }
    }
}

void write_pdf(const Figure& figure, Bytes colours, AtomicFile& file) {
    PdfPage page(figure);
    page.add_picture(colours, figure.size);
    for (const Drawing::Shape& shape : figure.shapes) std::visit(page, shape);
    page.write(file);
}

}  // namespace juliascope
