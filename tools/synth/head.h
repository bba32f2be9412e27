/* The shape and colouring of one synthetic person's head.
 *
 * Lengths are in sides of the detector's box, from its middle: u to the right and v down. Tones are
 * reflectances from 0 to 1. */
#ifndef SPF_SYNTH_HEAD_H
#define SPF_SYNTH_HEAD_H

#include <stdbool.h>
#include <stdint.h>

enum { SPF_HEAD_BUMPS = 16, SPF_HEAD_GRAIN = 32 };

/* A smooth swelling or hollow, mirrored on both sides of the face, which may also be darker. */
typedef struct spf_bump {
    float u, v;
    float per_u, per_v; /* 1 over its radii */
    float height, shade;
} spf_bump;

typedef struct spf_head {
    float width, crown, chin, jaw, skin, mottle, lopsided;
    struct {
        float u, v, width, height, slant, iris;
    } eye;
    struct {
        float v, width, thickness, arch, slant, tone;
    } brow;
    struct {
        float v, width;
    } nose;
    struct {
        float v, width, lip, tone, curve;
    } mouth;
    struct {
        float tone, line, parting, sweep, temples, volume, length;
    } hair;
    float beard, moustache, glasses, shirt;
    spf_bump bumps[SPF_HEAD_BUMPS];
    float grain[SPF_HEAD_GRAIN][SPF_HEAD_GRAIN]; /* -1 to 1: the pattern of skin and hair */
} spf_head;

/* One point of the head as the camera sees it. */
typedef struct spf_surface {
    float cover; /* 0 to 1: how much of the pixel it fills */
    float tone;
    float nx, ny, nz; /* the outward normal, of any length; z is towards the camera */
} spf_surface;

typedef struct spf_view {
    float yaw, pitch; /* radians */
    float smile;
    float sharpness; /* 1 over the width of an edge */
} spf_view;

void spf_head_invent(spf_head *head, uint64_t person);
spf_surface spf_head_at(const spf_head *head, const spf_view *view, float x, float y);

#endif
