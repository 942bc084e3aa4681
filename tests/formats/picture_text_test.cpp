// The scene inside a picture, as we write it and as editors leave it.
#include <zlib.h>

#include "render/export/image_file.h"
#include "render/formats/picture_text.h"
#include "tests/formats/refusal.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using namespace std::string_literals;

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string chunk(const std::string& type, const std::string& body) {
    const std::string both = type + body;
    return big_endian(body.size()) + both +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(both.data()), both.size()));
}

std::string packed(const std::string& text) {
    uLongf length = compressBound(text.size());
    std::string bytes(length, 0);
    compress(reinterpret_cast<Bytef*>(bytes.data()), &length,
             reinterpret_cast<const Bytef*>(text.data()), text.size());
    return bytes.substr(0, length);
}

// One black pixel, with other chunks before and after it.
std::string png_with(const std::string& before, const std::string& after) {
    const std::string pixels = packed("\0\0\0\0"s);
    return std::string(png_signature) +
           chunk("IHDR", big_endian(1) + big_endian(1) + "\x08\x02\0\0\0"s) + before +
           chunk("IDAT", pixels.substr(0, 3)) + chunk("IDAT", pixels.substr(3)) + after +
           chunk("IEND", "");
}

TEST(PictureText, AnyKindOfTextChunkIsFoundAnywhere) {
    const std::string latin1 = "name = 'Caf\xe9'";
    const std::string utf8 = "name = 'Café'";
    const std::string others = chunk("zTXt", "Comment\0\0"s + packed("x")) +
                               chunk("tEXt", "XMP\0"s + std::string(2'000'000, 'x')) +
                               chunk("abCd", std::string(2'000'000, 'x'));
    const Folder folder;
    for (const std::string& scene : {chunk("tEXt", "juliascope\0"s + latin1),
                                     chunk("zTXt", "juliascope\0\0"s + packed(latin1)),
                                     chunk("iTXt", "juliascope\0\0\0en\0\0"s + utf8),
                                     chunk("iTXt", "juliascope\0\1\0\0\0"s + packed(utf8))}) {
        for (const std::string& png :
             {png_with(others + scene, ""), png_with(others, scene), png_with("", scene)}) {
            write_text(folder / "a.png", png);
            EXPECT_EQ(open_scene(folder / "a.png").name, "Café");
        }
    }
    EXPECT_EQ(open_scene(sample("others/latin1-tEXt.png")).scene.colouring.base().palette.name,
              "Café");
}

// ImageMagick 6 drops an iTXt chunk.
TEST(PictureText, IsWrittenAsATextChunkThatKeepsAnyName) {
    const Folder folder;
    Document document;
    document.scene.colouring.base().palette.name = "é \\ 色 🌈";
    ImageFile file(folder / "a.png", {1, 1}, IfExists::refuse);
    file.begin(document);
    file.append(file.encode(std::array<std::byte, 3>{}));
    file.commit();
    EXPECT_NE(read_text(folder / "a.png").find("tEXtjuliascope"), std::string::npos);
    EXPECT_EQ(open_scene(folder / "a.png").scene, document.scene);
}

TEST(PictureText, HoldsTheDeepestScene) {
    const Folder folder;
    const Decimal part("-0." + std::string(200'100, '7'));
    Document document;
    Scene& scene = document.scene;
    scene.c = {part, part};
    scene.view = {{part, {}}, Decimal(min_span)};
    scene.fix_limit(max_iteration_limit);
    for (const char* name : {"a.png", "a.jpg", "a.ppm"}) {
        ImageFile file(folder / name, {1, 1}, IfExists::refuse);
        file.begin(document);
        file.append(file.encode(std::array<std::byte, 3>{}));
        file.commit();
        EXPECT_TRUE(open_scene(folder / name).scene == scene) << name;
    }
}

TEST(PictureText, APlainPpmOpensToo) {
    const Folder folder;
    write_text(folder / "a.ppm", "P3\n" + ppm_comments("c = 'i'") + "1 1\n255\n0 0 0\n");
    EXPECT_EQ(open_scene(folder / "a.ppm").scene.c.text(), "0,1");
}

TEST(PictureText, ADamagedOrMissingSceneIsNamed) {
    const std::string png = read_text(sample("format-1/picture.png"));
    const std::size_t at = png.find("iTXt");
    expect_refusal("a.png", std::string(png).replace(png.find("0.156"), 1, "1"), "damaged");
    expect_refusal("a.png", png_with("", ""), "holds no scene");
    expect_refusal("a.png", std::string(png).replace(at - 4, 1, "\x7f"), "4 MiB");
    expect_refusal(
        "a.png",
        png_with(chunk("zTXt", "juliascope\0\0"s + packed(std::string(4'200'000, ' '))), ""),
        "4 MiB");
    expect_refusal("a.png", png.substr(0, 40), "cut short");
    expect_refusal("a.ppm", "P6\n1 1\n255\nabc", "holds no scene");
    expect_refusal("a.ppm", read_text(sample("format-1/picture.ppm")).substr(0, 60), "damaged");
}

}  // namespace
}  // namespace juliascope::test
