/* Inventing a person. The ranges are ordinary proportions of adult faces, set by eye. */
#include "core/random.h"
#include "synth/head.h"

static float pick(spf_random *random, double low, double high)
{
    return (float)spf_random_between(random, low, high);
}

static bool chance(spf_random *random, double share)
{
    return spf_random_between(random, 0, 1) < share;
}

static void invent_features(spf_head *head, spf_random *random)
{
    head->eye.u = pick(random, 0.165, 0.215);
    head->eye.v = pick(random, -0.13, -0.09);
    head->eye.width = pick(random, 0.072, 0.098);
    head->eye.height = pick(random, 0.02, 0.038);
    head->eye.slant = pick(random, -0.18, 0.1);
    head->eye.iris = pick(random, 0.05, 0.25);
    head->brow.v = head->eye.v - pick(random, 0.07, 0.125);
    head->brow.width = pick(random, 0.1, 0.145);
    head->brow.thickness = pick(random, 0.012, 0.032);
    head->brow.arch = pick(random, 0.3, 3.2);
    head->brow.slant = pick(random, -0.2, 0.16);
    head->brow.tone = pick(random, 0.15, 0.6);
    head->nose.v = pick(random, 0.075, 0.15);
    head->nose.width = pick(random, 0.07, 0.115);
    head->mouth.v = head->nose.v + pick(random, 0.135, 0.19);
    head->mouth.width = pick(random, 0.115, 0.185);
    head->mouth.lip = pick(random, 0.018, 0.046);
    head->mouth.tone = pick(random, 0.55, 0.82);
    head->mouth.curve = pick(random, -0.5, 0.8);
    head->chin = head->mouth.v + pick(random, 0.2, 0.28);
}

static void invent_hair(spf_head *head, spf_random *random)
{
    head->hair.tone = chance(random, 0.75) ? pick(random, 0.06, 0.24) : pick(random, 0.24, 0.55);
    head->hair.line = pick(random, -0.56, -0.33);
    head->hair.parting = pick(random, -0.25, 0.25);
    head->hair.sweep = pick(random, -0.12, 0.4);
    head->hair.temples = pick(random, 0.8, 0.98);
    head->hair.volume = pick(random, 0.02, 0.11);
    bool long_hair = chance(random, 0.4);
    head->hair.length = long_hair ? pick(random, 0.2, 0.7) : pick(random, -0.15, 0);
    head->beard = !long_hair && chance(random, 0.35) ? pick(random, 0.15, 0.65) : 0;
    head->moustache = !long_hair && chance(random, 0.1) ? pick(random, 0.4, 0.7) : head->beard;
}

static void invent_relief(spf_head *head, spf_random *random)
{
    float eye = head->eye.v, nose = head->nose.v, mouth = head->mouth.v, wing = head->nose.width;
    const struct {
        float u, v, across, down, height, shade;
    } typical[] = {
        {head->eye.u, eye - 0.01F, 0.175F, 0.125F, -0.03F, 0.42F},   /* eye socket */
        {head->eye.u, head->brow.v, 0.2F, 0.08F, 0.012F, 0},         /* brow ridge */
        {head->eye.u, eye + 0.065F, 0.09F, 0.025F, -0.002F, 0.08F},  /* lower lid */
        {0, nose - 0.09F, 0.085F, 0.2F, 0.045F, -0.1F},              /* ridge of the nose */
        {0, nose - 0.02F, 0.075F, 0.07F, 0.025F, -0.04F},            /* its tip */
        {wing * 0.7F, nose, 0.05F, 0.05F, 0.016F, 0},                /* its wing */
        {wing * 0.5F, nose + 0.03F, 0.04F, 0.024F, -0.004F, 0.65F},  /* nostril */
        {0, nose + 0.048F, 0.13F, 0.04F, 0, 0.22F},                  /* its shadow */
        {0.22F, eye + 0.18F, 0.17F, 0.14F, 0.02F, -0.08F},           /* cheekbone */
        {wing + 0.075F, nose + 0.09F, 0.035F, 0.1F, -0.004F, 0.12F}, /* fold beside the mouth */
        {0, mouth + 0.085F, 0.12F, 0.04F, -0.007F, 0.18F},           /* under the lip */
        {0, head->chin - 0.09F, 0.15F, 0.1F, 0.02F, 0},              /* chin */
    };
    for (size_t i = 0; i < SPF_HEAD_BUMPS; i++) {
        spf_bump *bump = &head->bumps[i];
        float across = pick(random, 0.82, 1.22), down = pick(random, 0.82, 1.22);
        float height = pick(random, 0.6, 1.4), shade = pick(random, 0.7, 1.3);
        if (i < SPF_COUNT(typical)) {
            *bump = (spf_bump){typical[i].u,
                               typical[i].v,
                               across / typical[i].across,
                               down / typical[i].down,
                               height * typical[i].height,
                               shade * typical[i].shade};
            continue;
        }
        /* The rest are this person's own. */
        *bump = (spf_bump){0, 0, across * 9, down * 9, (height - 1) * 0.03F, (shade - 1) * 0.3F};
        bump->u = pick(random, 0.1, 0.34);
        bump->v = pick(random, -0.42, 0.42);
    }
}

void spf_head_invent(spf_head *head, uint64_t person)
{
    spf_random random = {person};
    random.state = spf_random_next(&random);
    head->width = pick(&random, 0.37, 0.45);
    head->crown = pick(&random, -0.68, -0.6);
    head->jaw = pick(&random, 0, 1);
    head->skin = pick(&random, 0.48, 0.85);
    head->mottle = pick(&random, 0.04, 0.09);
    head->lopsided = pick(&random, -0.035, 0.035);
    head->shirt = pick(&random, 0.1, 0.8);
    head->glasses = chance(&random, 0.2) ? pick(&random, 0.055, 0.09) : 0;
    invent_features(head, &random);
    invent_hair(head, &random);
    invent_relief(head, &random);
    for (int y = 0; y < SPF_HEAD_GRAIN; y++)
        for (int x = 0; x < SPF_HEAD_GRAIN; x++)
            head->grain[y][x] = pick(&random, -1, 1);
}
