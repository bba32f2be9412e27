/* Image files, folders and lists. These calls are in a library of their own, spectroface_io, so
 * that a program with its own camera frames links no codec. Every call here may run on many
 * threads, and a message about a file starts with its path. */
#ifndef SPECTROFACE_IO_H
#define SPECTROFACE_IO_H

#include <spectroface/face.h>

/* Past these, or SPF_MAX_SIDE, the answer is SPF_ERR_LIMIT, before anything is decoded. */
#define SPF_MAX_PIXELS 210000000
#define SPF_MAX_PHOTO_BYTES (512 << 20)
#define SPF_MAX_LIST_BYTES (64 << 20)
#define SPF_MAX_LIST_PHOTOS 1000000

/* Decoded pixels, upright. */
typedef struct spf_photo {
    spf_image image;   /* SPF_PIXEL_GREY, or SPF_PIXEL_RGB if colour was asked for */
    uint8_t *pixels;   /* the image's own, to draw on */
    int width, height; /* of the upright photo at its full size */
    double scale;      /* the photo's pixels to one of the image's: 1, 2, 4 or 8 */
} spf_photo;

typedef struct spf_load_options {
    bool colour;       /* default false */
    size_t min_pixels; /* a large photo is shrunk as it is decoded, while this many pixels are left;
                          0 for the full size; default 2,000,000 */
} spf_load_options;

SPF_API spf_load_options spf_load_defaults(void);

/* Loads a JPEG, PNG, GIF, PGM, PPM, BMP, TIFF, WebP, HEIC or AVIF file, known by its content.
 * Transparent parts become white. The path "-" is standard input, which is read once and kept.
 * Release *out with spf_photo_clear().
 * SPF_ERR_NOT_FOUND: no such file. SPF_ERR_FORMAT: none of those. SPF_ERR_DAMAGED: cut short. */
SPF_API spf_status spf_photo_load(spf_photo *out, const char *path,
                                  const spf_load_options *options);

/* The same for a file's content in memory. */
SPF_API spf_status spf_photo_decode(spf_photo *out, const void *bytes, size_t size,
                                    const spf_load_options *options);
SPF_API void spf_photo_clear(spf_photo *photo);

/* spf_photo_load(), then spf_faces_find(). `mask_path` may be NULL. The options' sizes and the
 * faces' boxes are in the pixels of the upright photo at its full size; `scale` is ignored. */
SPF_API spf_status spf_faces_load(spf_faces *out, const char *path, const char *mask_path,
                                  const spf_find_options *options);

/* The same for a file's content in memory. */
SPF_API spf_status spf_faces_decode(spf_faces *out, const void *bytes, size_t size,
                                    const spf_find_options *options);

typedef enum spf_encoding { SPF_ENCODE_PNG, SPF_ENCODE_JPEG, SPF_ENCODE_PGM } spf_encoding;

typedef struct spf_bytes {
    uint8_t *data;
    size_t size;
} spf_bytes;

/* Encodes an SPF_PIXEL_GREY or, except as PGM, an SPF_PIXEL_RGB image. Release *out with
 * spf_bytes_clear(). */
SPF_API spf_status spf_image_encode(spf_bytes *out, const spf_image *image, spf_encoding encoding);
SPF_API void spf_bytes_clear(spf_bytes *bytes);

/* Writes it to a path that ends in .png, .jpg, .jpeg or .pgm. A file that is there is replaced
 * whole or not at all. */
SPF_API spf_status spf_image_save(const char *path, const spf_image *image);

/* Draws the text of an SVG picture, in colour and on white. It is for a program's own drawings, not
 * for files from others. Release *out with spf_photo_clear(). */
SPF_API spf_status spf_svg_render(spf_photo *out, const char *svg);

/* One photo to read. Whether it can be read shows when it is loaded. */
typedef struct spf_input {
    const char *path;
    const char *name;  /* as written, so it may still be refused; empty if the input gives none */
    const char *doubt; /* NULL, or why the name is empty: for whoever needs one to report */
    const char *mask;  /* a path, or NULL */
} spf_input;

/* Start from all zero. Release with spf_inputs_clear(). */
typedef struct spf_inputs {
    spf_input *items;
    size_t count;
} spf_inputs;

/* Appends the photos that `path` stands for, at least one, or on failure none. It is
 * - a photo, named by the file's stem;
 * - a folder, whose photos are named by their stem or, in a subfolder, by that;
 * - or a list: CSV with the columns path, name and optionally mask, or OpenCV's `path;label`.
 * SPF_ERR_NOT_FOUND: no such path, or no photos in it. SPF_ERR_FORMAT: none of those three. */
SPF_API spf_status spf_inputs_add(spf_inputs *inputs, const char *path);
SPF_API void spf_inputs_clear(spf_inputs *inputs);

#endif
