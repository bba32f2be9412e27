/* PNG through libpng. */
#include <png.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"

typedef struct source {
    const uint8_t *at, *end;
    uint8_t *rows; /* one at a time, or all of them if the file is interlaced */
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

static spf_status read_orientation(spf_decoding *job, png_structp png, png_infop info)
{
    png_uint_32 size;
    png_bytep tags;
    return png_get_eXIf_1(png, info, &size, &tags) ? spf_decoding_read_exif(job, tags, size)
                                                   : SPF_OK;
}

static spf_status read_rows(spf_decoding *job, png_structp png, png_infop info)
{
    png_set_expand(png);
    png_set_strip_16(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    int bands = png_get_channels(png, info);
    SPF_TRY(spf_rows_start(job, spf_rows_full_size(job, bands, bands % 2 == 0)));

    source *from = png_get_io_ptr(png);
    size_t height = (size_t)job->photo.height, kept = passes > 1 ? height : 1;
    size_t stride = png_get_rowbytes(png, info);
    from->rows = spf_zalloc(kept, stride);
    if (!from->rows)
        return SPF_FAIL_MEMORY();
    for (int pass = 1; pass <= passes; pass++)
        for (size_t y = 0; y < height; y++) {
            uint8_t *row = from->rows + y % kept * stride;
            png_read_row(png, row, NULL);
            if (pass == passes)
                spf_rows_add(job, row);
        }
    return SPF_OK;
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
    SPF_TRY(read_rows(job, png, info));
    png_read_end(png, info); /* the EXIF chunk may follow the pixels */
    return read_orientation(job, png, info);
}

spf_status spf_decode_png(spf_decoding *job)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    source from = {job->bytes, job->bytes + job->size, NULL};
    png_set_read_fn(png, &from, read_bytes);
    spf_status status = info ? read_image(job, png, info) : SPF_FAIL_MEMORY();
    png_destroy_read_struct(&png, &info, NULL);
    free(from.rows);
    return status;
}
