/* JPEG through libjpeg-turbo. Asked for grey, it transforms the luminance plane alone, and it
 * shrinks inside the transform. CMYK needs a colour profile, so that is left to libvips. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>
#include <libexif/exif-data.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"

/* Cameras write about ten. Each costs a pass over the image, however few bytes it has. */
enum { MAX_SCANS = 200 };

typedef struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    spf_status status;
} reader;

static _Noreturn void stop(j_common_ptr jpeg, spf_status status)
{
    reader *self = jpeg->client_data;
    self->status = status;
    longjmp(self->escape, 1);
}

static void on_error(j_common_ptr jpeg)
{
    char words[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, words);
    switch (jpeg->err->msg_code) {
    case JERR_OUT_OF_MEMORY:
        stop(jpeg, SPF_FAIL_MEMORY());
    case JWRN_JPEG_EOF:
        stop(jpeg, SPF_FAIL(SPF_ERR_DAMAGED, "the JPEG image is truncated"));
    case JERR_IMAGE_TOO_BIG:
        stop(jpeg, SPF_FAIL(SPF_ERR_LIMIT, "the image is past the limit of %d pixels a side",
                            SPF_MAX_SIDE));
    case JERR_BAD_PRECISION:
    case JERR_EMPTY_IMAGE:
    case JERR_SOF_UNSUPPORTED:
        stop(jpeg, SPF_FAIL(SPF_ERR_FORMAT, "this rare kind of JPEG is not read (%s)", words));
    default:
        stop(jpeg, SPF_FAIL(SPF_ERR_DAMAGED, "the JPEG image is damaged (%s)", words));
    }
}

/* libjpeg only warns of missing data and fills in grey. A few other warnings are quirks of phones
 * and webcams that cost no pixels. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_NOT_SEQUENTIAL &&
        code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    const reader *self = jpeg->client_data;
    if (self->jpeg.input_scan_number > MAX_SCANS)
        stop(jpeg,
             SPF_FAIL(SPF_ERR_LIMIT, "the JPEG image is past the limit of %d scans", MAX_SCANS));
}

static spf_status read_orientation(int *out, jpeg_saved_marker_ptr marker)
{
    while (marker && (marker->data_length < 6 || memcmp(marker->data, "Exif\0", 6) != 0))
        marker = marker->next;
    if (!marker)
        return SPF_OK;
    ExifData *exif = exif_data_new_from_data(marker->data, marker->data_length);
    if (!exif)
        return SPF_FAIL_MEMORY();
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        *out = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return SPF_OK;
}

static spf_status read_image(spf_decoding *job, reader *self)
{
    j_decompress_ptr jpeg = &self->jpeg;
    if (setjmp(self->escape))
        return self->status;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &self->progress;
    jpeg_mem_src(jpeg, job->bytes, job->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    SPF_TRY(spf_decoding_plan(job, jpeg->image_width, jpeg->image_height));
    if (jpeg->num_components == 4)
        return SPF_OK;
    SPF_TRY(read_orientation(&job->orientation, jpeg->marker_list));

    jpeg->out_color_space = job->options.colour ? JCS_RGB : JCS_GRAYSCALE;
    jpeg->scale_num = 1;
    jpeg->scale_denom = (unsigned)job->photo.scale;
    jpeg_start_decompress(jpeg);
    SPF_TRY(spf_decoding_allocate(job, (int)jpeg->output_width, (int)jpeg->output_height));
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = job->photo.pixels + jpeg->output_scanline * job->photo.image.stride;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_decompress(jpeg);
    return SPF_OK;
}

spf_status spf_decode_jpeg(spf_decoding *job)
{
    reader self = {.progress.progress_monitor = on_progress};
    self.jpeg.client_data = &self;
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    spf_status status = read_image(job, &self);
    jpeg_destroy_decompress(&self.jpeg);
    return status;
}
