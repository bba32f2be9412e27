/* PNG through libpng. An interlaced file does not come row by row, and goes on to libvips. */
#include <png.h>
#include <string.h>

#include "core/error.h"
#include "io/decode.h"

typedef struct source {
    const uint8_t *at, *end;
} source;

static void read_bytes(png_structp png, png_bytep to, size_t size)
{
    source *from = png_get_io_ptr(png);
    if (size > (size_t)(from->end - from->at))
        png_error(png, "it is truncated");
    memcpy(to, from->at, size);
    from->at += size;
}

static void on_error(png_structp png, const char *words)
{
    spf_error_set("the PNG image is damaged (%s)", words);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *words)
{
    (void)png, (void)words;
}

static spf_status read_image(spf_decoding *job, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return SPF_ERR_DAMAGED;
    /* Our limits come with a clearer message. Text and profiles are skipped without unpacking. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, info);
    SPF_TRY(
        spf_decoding_plan(job, png_get_image_width(png, info), png_get_image_height(png, info)));
    png_uint_32 size;
    png_bytep tags;
    if (png_get_eXIf_1(png, info, &size, &tags))
        SPF_TRY(spf_decoding_read_exif(job, tags, size));
    if (png_get_interlace_type(png, info) != PNG_INTERLACE_NONE)
        return SPF_OK;

    png_set_expand(png);
    png_set_strip_16(png);
    png_read_update_info(png, info);
    int bands = png_get_channels(png, info);
    SPF_TRY(spf_rows_start(job, spf_rows_full_size(job, bands, bands % 2 == 0)));
    for (int y = 0; y < job->photo.height; y++) {
        png_read_row(png, job->rows.raw, NULL);
        spf_rows_add(job, job->rows.raw);
    }
    png_read_end(png, NULL);
    return SPF_OK;
}

spf_status spf_decode_png(spf_decoding *job)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    source from = {job->bytes, job->bytes + job->size};
    png_set_read_fn(png, &from, read_bytes);
    spf_status status = info ? read_image(job, png, info) : SPF_FAIL_MEMORY();
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}
