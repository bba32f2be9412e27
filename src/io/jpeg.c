/* JPEG through libjpeg-turbo. Asked for grey, it transforms the luminance plane alone, and it
 * shrinks inside the transform. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

#include "core/error.h"
#include "io/decode.h"

/* Cameras write about ten. Each costs a pass over the image, however few bytes it has. */
enum { MAX_SCANS = 200 };

typedef struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    spf_status status;
    bool ran_out;    /* the file ended before its end marker */
    bool has_pixels; /* all the rows have been read */
} reader;

static _Noreturn void stop(j_common_ptr jpeg, spf_status status)
{
    reader *self = jpeg->client_data;
    self->status = status;
    longjmp(self->escape, 1);
}

static spf_status truncated(void)
{
    return SPF_FAIL(SPF_ERR_DAMAGED, "the JPEG image is truncated");
}

static _Noreturn void on_error(j_common_ptr jpeg)
{
    const reader *self = jpeg->client_data;
    /* With no end marker, whatever a phone appended to the file is taken for further markers. */
    if (self->has_pixels && jpeg->err->msg_code != JWRN_EXTRANEOUS_DATA)
        stop(jpeg, SPF_OK);
    if (self->ran_out)
        stop(jpeg, truncated());
    char words[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, words);
    switch (jpeg->err->msg_code) {
    case JERR_OUT_OF_MEMORY:
        stop(jpeg, SPF_FAIL_MEMORY());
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

/* Corrupt data throws the decoder out of step, so that it ends a scan with bytes left over. Webcams
 * leave harmless ones too: a few for alignment, or a run of one value. */
static bool lost_step(j_decompress_ptr jpeg)
{
    enum { ALIGNMENT_BYTES = 8 };
    int left_over = jpeg->err->msg_parm.i[0], marker = jpeg->err->msg_parm.i[1];
    bool ends_scan = marker == JPEG_EOI || (marker >= JPEG_RST0 && marker < JPEG_RST0 + 8) ||
                     (jpeg->progressive_mode && jpeg->input_scan_number > 0);
    if (!ends_scan || left_over <= ALIGNMENT_BYTES || ((reader *)jpeg->client_data)->ran_out)
        return false;
    /* The count may include bytes that were read ahead, so only the last few are compared. */
    const uint8_t *last = jpeg->src->next_input_byte - ALIGNMENT_BYTES;
    return memcmp(last, last + 1, ALIGNMENT_BYTES - 1) != 0;
}

/* libjpeg only warns of missing data and fills in grey. A few other warnings are quirks of phones
 * and webcams that cost no pixels. */
static void on_message(j_common_ptr jpeg, int level)
{
    switch (level < 0 ? jpeg->err->msg_code : JMSG_NOMESSAGE) {
    case JWRN_JPEG_EOF:
        ((reader *)jpeg->client_data)->ran_out = true;
        return;
    case JWRN_EXTRANEOUS_DATA:
        if (lost_step((j_decompress_ptr)jpeg))
            on_error(jpeg);
        return;
    case JMSG_NOMESSAGE:
    case JWRN_NOT_SEQUENTIAL:
    case JWRN_JFIF_MAJOR:
    case JWRN_ADOBE_XFORM:
        return;
    default:
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg)
{
    const reader *self = jpeg->client_data;
    if (self->jpeg.input_scan_number > MAX_SCANS)
        stop(jpeg,
             SPF_FAIL(SPF_ERR_LIMIT, "the JPEG image is past the limit of %d scans", MAX_SCANS));
}

static spf_status read_orientation(spf_decoding *job, jpeg_saved_marker_ptr marker)
{
    const size_t skip = sizeof SPF_EXIF_MARK;
    for (; marker; marker = marker->next)
        if (marker->data_length > skip && memcmp(marker->data, SPF_EXIF_MARK, skip) == 0)
            return spf_decoding_read_exif(job, marker->data + skip, marker->data_length - skip);
    return SPF_OK;
}

static spf_status read_pixels(spf_decoding *job, j_decompress_ptr jpeg)
{
    SPF_TRY(spf_decoding_allocate(job, (int)jpeg->output_width, (int)jpeg->output_height));
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row =
            job->photo.pixels + (ptrdiff_t)jpeg->output_scanline * job->photo.image.stride;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return SPF_OK;
}

/* CMYK as ideal inks, with no profile. Adobe's files hold the light that an ink leaves. */
static spf_status read_inks(spf_decoding *job, j_decompress_ptr jpeg)
{
    int width = (int)jpeg->output_width, flip = jpeg->saw_Adobe_marker ? 0 : 255;
    SPF_TRY(spf_rows_start(job, (spf_row_layout){width, (int)jpeg->output_height, 4, false, 1}));
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = job->rows.raw;
        jpeg_read_scanlines(jpeg, &row, 1);
        for (uint8_t *pixel = row; pixel < row + 4 * width; pixel += 4)
            for (int ink = 0; ink < 3; ink++)
                pixel[ink] = (uint8_t)(((pixel[ink] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        spf_rows_add(job, row);
    }
    return SPF_OK;
}

/* A scan that is cut short raises a warning, but one that is missing does not. Nor does
 * arithmetic coding, which may leave out its last bytes. */
static bool has_all_scans(j_decompress_ptr jpeg)
{
    for (int i = 0; i < jpeg->num_components; i++) {
        if (!jpeg->comp_info[i].quant_table)
            return false;
        for (int k = 0; jpeg->progressive_mode && k < DCTSIZE2; k++)
            if (jpeg->coef_bits[i][k] != 0)
                return false;
    }
    return !jpeg->arith_code;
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
    SPF_TRY(read_orientation(job, jpeg->marker_list));

    bool inks = jpeg->num_components == 4;
    jpeg->out_color_space = inks ? JCS_CMYK : job->options.colour ? JCS_RGB : JCS_GRAYSCALE;
    jpeg->scale_num = 1;
    jpeg->scale_denom = (unsigned)job->photo.scale;
    jpeg_start_decompress(jpeg);
    SPF_TRY(inks ? read_inks(job, jpeg) : read_pixels(job, jpeg));
    if (self->ran_out && !has_all_scans(jpeg))
        return truncated();
    self->has_pixels = true;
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
