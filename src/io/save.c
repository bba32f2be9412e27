/* Encoding images and writing them to files. */
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/file.h"
#include "io/libvips.h"

enum { JPEG_QUALITY = 90 };

static int bands_of(const spf_image *image)
{
    return image->format == SPF_PIXEL_RGB ? 3 : 1;
}

/* The header, then the rows from the top with no gap between them. */
static spf_status pack(spf_bytes *out, const char *header, const spf_image *image)
{
    size_t start = strlen(header), row = (size_t)image->width * (size_t)bands_of(image);
    size_t size = start + row * (size_t)image->height;
    uint8_t *data = malloc(size);
    if (!data)
        return SPF_FAIL_MEMORY();
    memcpy(data, header, start); /* NOLINT(bugprone-not-null-terminated-result) */
    for (int y = 0; y < image->height; y++)
        memcpy(data + start + (size_t)y * row, image->pixels + y * image->stride, row);
    *out = (spf_bytes){data, size};
    return SPF_OK;
}

static spf_status compress(spf_bytes *out, const spf_image *image, spf_encoding encoding)
{
    const spf_libvips *lib;
    SPF_TRY(spf_libvips_get(&lib));
    spf_bytes rows;
    SPF_TRY(pack(&rows, "", image));
    VipsImage *source = lib->vips_image_new_from_memory(
        rows.data, rows.size, image->width, image->height, bands_of(image), VIPS_FORMAT_UCHAR);
    void *data = NULL; /* from g_malloc(), which has been malloc() since GLib 2.46 */
    size_t size = 0;
    int result = -1;
    if (source) {
        result = encoding == SPF_ENCODE_PNG
                     ? lib->vips_pngsave_buffer(source, &data, &size, NULL)
                     : lib->vips_jpegsave_buffer(source, &data, &size, "Q", JPEG_QUALITY, NULL);
        lib->g_object_unref(source);
    }
    spf_bytes_clear(&rows);
    if (result != 0) {
        lib->vips_error_clear();
        return SPF_FAIL(SPF_ERR_IO, "libvips could not encode the image");
    }
    *out = (spf_bytes){data, size};
    return SPF_OK;
}

spf_status spf_image_encode(spf_bytes *out, const spf_image *image, spf_encoding encoding)
{
    SPF_REQUIRE(out);
    *out = (spf_bytes){0};
    SPF_REQUIRE(image && image->pixels && (unsigned)encoding <= SPF_ENCODE_PGM);
    SPF_REQUIRE(image->width > 0 && image->width <= SPF_MAX_SIDE);
    SPF_REQUIRE(image->height > 0 && image->height <= SPF_MAX_SIDE);
    SPF_REQUIRE(image->format == SPF_PIXEL_GREY ||
                (image->format == SPF_PIXEL_RGB && encoding != SPF_ENCODE_PGM));
    int row = image->width * bands_of(image);
    SPF_REQUIRE(image->stride >= row || image->stride <= -row);
    if (encoding != SPF_ENCODE_PGM)
        return compress(out, image, encoding);
    char header[32];
    snprintf(header, sizeof header, "P5\n%d %d\n255\n", image->width, image->height);
    return pack(out, header, image);
}

static spf_status encoding_for(spf_encoding *out, const char *path)
{
    static const struct {
        const char *extension;
        spf_encoding encoding;
    } known[] = {{".png", SPF_ENCODE_PNG},
                 {".jpg", SPF_ENCODE_JPEG},
                 {".jpeg", SPF_ENCODE_JPEG},
                 {".pgm", SPF_ENCODE_PGM}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < SPF_COUNT(known); i++)
        if (g_ascii_strcasecmp(dot, known[i].extension) == 0) {
            *out = known[i].encoding;
            return SPF_OK;
        }
    return SPF_FAIL(SPF_ERR_ARGUMENT, "the name must end in .png, .jpg, .jpeg or .pgm");
}

static spf_status save(const char *path, const spf_image *image)
{
    spf_encoding encoding;
    SPF_TRY(encoding_for(&encoding, path));
    spf_bytes file;
    SPF_TRY(spf_image_encode(&file, image, encoding));
    GError *error = NULL;
    spf_status status = SPF_OK;
    if (!g_file_set_contents(path, (const char *)file.data, (gssize)file.size, &error))
        status = SPF_FAIL(SPF_ERR_IO, "%s", error->message);
    g_clear_error(&error);
    spf_bytes_clear(&file);
    return status;
}

spf_status spf_image_save(const char *path, const spf_image *image)
{
    SPF_REQUIRE(path);
    return spf_fail_at(path, save(path, image));
}
