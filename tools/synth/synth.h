/* Synthetic faces for tests, benchmarks and the demo. Nobody's likeness goes into them: a person is
 * a number, and so is each of their photos. The same numbers give the same pixels. */
#ifndef SPF_SYNTH_H
#define SPF_SYNTH_H

#include <spectroface/face.h>

#include "image/grey.h"

enum { SPF_SYNTH_WIDTH = 92, SPF_SYNTH_HEIGHT = 112 };

/* What differs between one person's photos. */
typedef struct spf_shot {
    float yaw, pitch, roll; /* degrees: to the viewer's right, down, and clockwise */
    float light_x, light_y; /* the lamp's place to the right and below, at a distance of 1 */
    float exposure;         /* 1 is normal */
    float smile;            /* 0 to 1 */
    float noise;            /* the sensor's, as a standard deviation in grey levels */
    uint64_t seed;          /* of that noise */
} spf_shot;

/* Photo 0 is frontal and evenly lit, as for a pass. The others vary as at a door. */
spf_shot spf_synth_shot(uint64_t person, uint64_t photo);

/* Fills the canvas with the wall of a room. */
void spf_synth_wall(spf_grey canvas, uint64_t seed);

/* Draws a head and shoulders over the canvas. `box` is the square that a detector would report, and
 * may reach outside. The head is about as wide and 1.3 times as high. */
void spf_synth_draw(spf_grey canvas, spf_box box, uint64_t person, spf_shot shot);

/* Fills a canvas of any size with one person before a wall, and says where the face is. */
spf_box spf_synth_scene(spf_grey canvas, uint64_t person, uint64_t photo);

/* Fills a canvas of any size, usually SPF_SYNTH_WIDTH x SPF_SYNTH_HEIGHT, with a tight crop. */
void spf_synth_crop(spf_grey canvas, uint64_t person, uint64_t photo);

/* That crop at its usual size, as a `cropped` face. Release it with spf_face_free(). */
spf_status spf_synth_face(spf_face **out, uint64_t person, uint64_t photo);

#endif
