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

/* Whether a file that starts with these bytes is in one of those formats. 32 are enough. */
SPF_API bool spf_is_photo(const void *bytes, size_t size);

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
    const char *path;  /* only a label if `bytes`, `face` or `error` is set */
    const char *name;  /* as written, so it may still be refused; empty if the input gives none */
    const char *doubt; /* NULL, or why the name is empty: for whoever needs one to report */
    const char *mask;  /* a path, or NULL */
    const char *id;    /* the site's own, or NULL */
    const char *error; /* NULL, or why there is no photo to read, as for a row that gives none */
    spf_status status; /* of that error; 0 stands for SPF_ERR_NOT_FOUND */
    const void *bytes; /* from spf_inputs_add_bytes(), or NULL */
    size_t size;
    const spf_face *face; /* from spf_inputs_add_face(), or NULL */
} spf_input;

/* What a list's column can hold. A name is whole, or is made of the three parts. */
typedef enum spf_column {
    SPF_COLUMN_ID,
    SPF_COLUMN_NAME,
    SPF_COLUMN_FIRST,
    SPF_COLUMN_MIDDLE,
    SPF_COLUMN_LAST,
    SPF_COLUMN_PHOTO,
    SPF_COLUMN_MASK,
    SPF_COLUMN_COUNT
} spf_column;

/* "id", "name", "first", "middle", "last", "photo" or "mask"; NULL for any other value. */
SPF_API const char *spf_column_name(spf_column column);

/* All zero is the default. Messages call these by the program's names, such as --numbered. */
typedef struct spf_input_options {
    /* A heading, a column's number from 1, "" for none, or NULL to go by the headings' words. */
    const char *columns[SPF_COLUMN_COUNT];
    const char *encoding;  /* of lists, as iconv calls it; NULL for UTF-8, or UTF-16 with a mark */
    bool numbered;         /* the last number in a file's name counts a person's photos */
    const char *name, *id; /* all the photos are of this person; either or both may be NULL */
} spf_input_options;

/* How a list was read. */
typedef struct spf_list_info {
    const char *path;
    size_t width;                    /* columns */
    const char *const *headings;     /* [width], or NULL if it has no header */
    size_t column[SPF_COLUMN_COUNT]; /* the number taken for each, from 1, or 0 for none */
} spf_list_info;

/* Start from all zero, and set any options before adding. Release with spf_inputs_clear(). */
typedef struct spf_inputs {
    spf_input *items;
    size_t count;
    spf_input_options options;
    spf_list_info *lists;
    size_t list_count;
    size_t unlisted;            /* photos that spf_inputs_join() dropped, since no row fits them */
    const char *first_unlisted; /* the path of one */
    struct spf_inputs_state *state;
} spf_inputs;

/* Appends the photos that `path` stands for, at least one, or on failure none. It is
 * - a photo, named by the file's stem;
 * - a folder, whose photos are named by their stem or, in a subfolder, by that;
 * - or a list: CSV with a row for each photo or person, or OpenCV's `path;label`.
 * SPF_ERR_NOT_FOUND: no such path, or no photos in it. SPF_ERR_FORMAT: none of those three. */
SPF_API spf_status spf_inputs_add(spf_inputs *inputs, const char *path);

/* Appends a photo or a list from memory, such as an upload, and reads nothing from the disk: a
 * list's rows get their photos from spf_inputs_join(). `path` is the file's name, after its
 * person's folder if it has one. A photo's bytes must last as long as `inputs`. */
SPF_API spf_status spf_inputs_add_bytes(spf_inputs *inputs, const char *path, const void *bytes,
                                        size_t size);

/* Appends a face that is already cut out, such as a video's, named like a photo at `path`. */
SPF_API spf_status spf_inputs_add_face(spf_inputs *inputs, const char *path, const spf_face *face);

/* To go on after a path could not be added: appends an entry whose `error` is spf_last_error(), so
 * that it is reported in its place and spf_import() removes nobody. */
SPF_API spf_status spf_inputs_add_failure(spf_inputs *inputs, const char *path, spf_status status);

/* Settles who is who, once everything is added: applies the options `numbered`, `name` and `id`,
 * and gives the other inputs' photos to the rows that lack one, by id, name or file name.
 * SPF_ERR_ARGUMENT, with the way out: the inputs do not say who is who. */
SPF_API spf_status spf_inputs_join(spf_inputs *inputs);
SPF_API void spf_inputs_clear(spf_inputs *inputs);

/* An input and its faces. Start with all but `input` zero. */
typedef struct spf_loaded {
    spf_input input;
    spf_faces faces;
    spf_status status; /* SPF_ERR_FACE: several faces where one is wanted */
    char *error;       /* starts with the path; NULL while the status is SPF_OK */
} spf_loaded;

/* Finds the faces of the first few of `count` inputs on the runtime's threads, and returns how
 * many it did: at least one, then until half a second has passed, or it has 1,024 photos or
 * `max_faces` faces. That is long enough to share a commit or a pass over a gallery, and keeps
 * results prompt and memory bounded. Inputs that have already failed are left as they are. */
SPF_API size_t spf_loaded_fill(spf_loaded *items, size_t count, size_t max_faces,
                               const spf_find_options *find, const spf_runtime *runtime);
SPF_API void spf_loaded_fail(spf_loaded *item, spf_status status, const char *reason);
SPF_API void spf_loaded_clear(spf_loaded *item);

#endif
