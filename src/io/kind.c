/* A file's format, from its first bytes. Only what is recognised here reaches a decoder, so none of
 * libvips' many other formats can be opened by mistake. */
#include <glib.h>
#include <string.h>

#include "core/util.h"
#include "io/file.h"

static const struct signature {
    spf_kind kind;
    size_t offset, size;
    const char *bytes;
} signatures[] = {
    {SPF_KIND_JPEG, 0, 3, "\xff\xd8\xff"}, {SPF_KIND_PNG, 0, 4, "\x89PNG"},
    {SPF_KIND_GIF, 0, 6, "GIF87a"},        {SPF_KIND_GIF, 0, 6, "GIF89a"},
    {SPF_KIND_TIFF, 0, 4, "II*\0"},        {SPF_KIND_TIFF, 0, 4, "MM\0*"},
    {SPF_KIND_TIFF, 0, 4, "II+\0"},        {SPF_KIND_TIFF, 0, 4, "MM\0+"},
    {SPF_KIND_WEBP, 8, 7, "WEBPVP8"},      {SPF_KIND_HEIC, 4, 7, "ftyphei"},
    {SPF_KIND_HEIC, 4, 7, "ftyphev"},      {SPF_KIND_HEIC, 4, 8, "ftypmif1"},
    {SPF_KIND_HEIC, 4, 8, "ftypmsf1"},     {SPF_KIND_AVIF, 4, 7, "ftypavi"},
};

/* Text can start with "BM" too, but does not go on with the small size of a header. */
static bool is_bmp(const uint8_t *bytes, size_t size)
{
    return size >= 26 && memcmp(bytes, "BM", 2) == 0 && bytes[14] >= 12 && bytes[14] <= 124 &&
           memcmp(bytes + 15, "\0\0\0", 3) == 0;
}

static bool is_pnm(const uint8_t *bytes, size_t size)
{
    if (size < 3 || bytes[0] != 'P' || !bytes[1] || !strchr("2356", bytes[1]))
        return false;
    size_t at = 2;
    while (at < size && g_ascii_isspace(bytes[at]))
        at++;
    return at > 2 && (at == size || bytes[at] == '#' || g_ascii_isdigit(bytes[at]));
}

spf_kind spf_kind_of(const uint8_t *bytes, size_t size)
{
    for (const struct signature *s = signatures; s < signatures + SPF_COUNT(signatures); s++)
        if (size >= s->offset + s->size && memcmp(bytes + s->offset, s->bytes, s->size) == 0)
            return s->kind;
    return is_bmp(bytes, size) ? SPF_KIND_BMP : is_pnm(bytes, size) ? SPF_KIND_PNM : SPF_KIND_NONE;
}

bool spf_is_photo(const void *bytes, size_t size)
{
    return bytes && spf_kind_of(bytes, size) != SPF_KIND_NONE;
}

const char *spf_kind_name(spf_kind kind)
{
    static const char *const names[] = {"unknown", "JPEG", "PNG",  "GIF",  "PGM or PPM", "BMP",
                                        "TIFF",    "WebP", "HEIC", "AVIF", "SVG"};
    return names[kind];
}

bool spf_has_photo_extension(const char *path)
{
    /* The last few are not read. They are here so that such a photo is reported, not skipped. */
    static const char *const extensions[] = {"jpg",  "jpeg", "jpe", "jfif", "png",  "gif",  "pgm",
                                             "ppm",  "pnm",  "bmp", "tif",  "tiff", "webp", "heic",
                                             "heif", "avif", "pbm", "jxl",  "jp2"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < SPF_COUNT(extensions); i++)
        if (g_ascii_strcasecmp(dot + 1, extensions[i]) == 0)
            return true;
    return false;
}
