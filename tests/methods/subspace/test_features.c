/* What the fitted methods make of a face, checked by other routes. */
#include "methods/subspace/set.h"

static const spf_size size = {12, 9};

/* Cuts and lays out the tiles as the paper's figure 5 does. */
static spf_face *stack_explicitly(const spf_face *face, int stack)
{
    int width = size.width / stack, height = size.height / stack, tiles = stack * stack;
    spf_face *out;
    assert_ok(spf_face_create(&out, tiles * width, tiles * height, false));
    out->cropped = true;
    for (int i = 0; i < tiles; i++)
        for (int tile = 0; tile < tiles; tile++)
            for (int y = 0; y < height; y++)
                memcpy(spf_grey_row(out->crop, i * height + y) + (i + tile) % tiles * width,
                       spf_grey_row(face->crop, tile / stack * height + y) + tile % stack * width,
                       (size_t)width);
    return out;
}

static void implicit_stacking_equals_explicit(void **state)
{
    (void)state;
    static const char *const specs[][2] = {
        {"covariance:size=12x9,stack=3", "covariance:size=36x27"},
        {"covariance-lda:size=12x9,stack=3", "covariance-lda:size=36x27"},
        {"algebraic:size=12x9,stack=3", "algebraic:size=36x27"}};
    face_set plain, stacked;
    set_create(&plain, size, 6, 3, 50);
    stacked = plain;
    stacked.source.context = &stacked;
    for (size_t i = 0; i < plain.source.photos; i++)
        stacked.faces[i] = stack_explicitly(plain.faces[i], 3);
    for (size_t s = 0; s < SPF_COUNT(specs); s++) {
        spf_method *implicit = set_fit(&plain, specs[s][0]);
        spf_method *explicit = set_fit(&stacked, specs[s][1]);
        assert_int_equal(basis_of(implicit)->features, 27);
        features got = features_of(implicit, plain.faces[4]);
        features want = features_of(explicit, stacked.faces[4]);
        for (size_t k = 0; k < SET_FEATURES; k++)
            assert_that(near(got.at[k], want.at[k], 1e-3));
        spf_method_free(implicit);
        spf_method_free(explicit);
    }
    set_free(&plain);
    set_free(&stacked);
}

/* E[Z Z'] = U S U', so equation 11 averages to the identity. */
static void covariance_features_average_one(void **state)
{
    (void)state;
    face_set people;
    set_create(&people, size, 20, 2, 50);
    spf_method *method = set_fit(&people, "covariance:size=12x9");
    double mean[9] = {0};
    for (size_t i = 0; i < 40; i++)
        for (size_t k = 0; k < 9; k++)
            mean[k] += features_of(method, people.faces[i]).at[k] / 40.0;
    for (size_t k = 0; k < 9; k++)
        assert_that(near(mean[k], 1, 1e-5));
    spf_method_free(method);
    set_free(&people);
}

/* The within-person variance of one feature, for two photos a person. */
static double variance_within(const spf_method *method, const face_set *people, size_t k)
{
    double sum = 0;
    for (size_t i = 0; i < people->source.photos; i += 2) {
        double gap = features_of(method, people->faces[i]).at[k] -
                     features_of(method, people->faces[i + 1]).at[k];
        sum += gap * gap / 2;
    }
    return sum / (double)people->source.photos;
}

static void lda_features_are_sphered(void **state)
{
    (void)state;
    face_set people;
    set_create(&people, size, 150, 2, 50);
    spf_method *method = set_fit(&people, "lda:size=12x9,ridge=0,features=10");
    for (size_t k = 0; k < 10; k++)
        assert_that(near(variance_within(method, &people, k), 1, 1e-3));
    spf_method_free(method);
    set_free(&people);
}

static double fisher_ratio(const spf_method *method, const face_set *people, size_t k)
{
    double total = 0, within = variance_within(method, people, k);
    for (size_t i = 0; i < people->source.photos; i++) /* linear features have mean 0 */
        total += pow(features_of(method, people->faces[i]).at[k], 2);
    return (total / (double)people->source.photos - within) / within;
}

static void selection_keeps_the_best_ratios(void **state)
{
    (void)state;
    face_set people;
    set_create(&people, size, 10, 2, 50);
    spf_method *all = set_fit(&people, "error-face:size=12x9");
    spf_method *best = set_fit(&people, "error-face:size=12x9,select=fisher,features=4");
    assert_int_equal(basis_of(best)->features, 4);
    for (size_t place = 0; place < 4; place++) {
        size_t better = 0;
        for (size_t k = 0; k < 9; k++)
            better += fisher_ratio(all, &people, k) > fisher_ratio(best, &people, place);
        assert_int_equal(better, place);
    }
    spf_method_free(all);
    spf_method_free(best);
    set_free(&people);
}

/* The pictures of one illustration, as the squared error of each reconstruction. */
typedef struct album {
    uint8_t original[64 * 64];
    double errors[3];
    size_t reconstructions, bases;
} album;

static spf_status keep(void *user, const char *series, int number, const spf_image *picture)
{
    (void)number;
    album *seen = user;
    assert_that(picture->width == 64 && picture->height == 64);
    if (!strcmp(series, "face") || !strcmp(series, "covariance-face"))
        memcpy(seen->original, picture->pixels, sizeof seen->original);
    seen->bases += !strcmp(series, "basis");
    if (!strcmp(series, "reconstruction")) {
        for (size_t i = 0; i < sizeof seen->original; i++)
            seen->errors[seen->reconstructions] += pow(picture->pixels[i] - seen->original[i], 2);
        seen->reconstructions++;
    }
    return SPF_OK;
}

static void reconstruction_error_falls_as_features_are_added(void **state)
{
    (void)state;
    static const char *const specs[] = {"covariance", "algebraic", "error-face", "pca"};
    face_set people;
    set_create(&people, (spf_size){64, 64}, 65, 1, 0);
    for (size_t s = 0; s < SPF_COUNT(specs); s++) {
        album seen = {0};
        spf_method *method = set_fit(&people, specs[s]);
        assert_ok(method->class->illustrate(method, &people.source, people.faces[0], keep, &seen));
        assert_that(seen.bases == 18 && seen.reconstructions == 3);
        assert_that(seen.errors[0] > seen.errors[1] && seen.errors[1] > seen.errors[2]);
        /* 64 components span 65 faces. */
        assert_that((seen.errors[2] == 0) == (method->class == &spf_pca_class));
        spf_method_free(method);
    }
    set_free(&people);
}

static spf_status compare_stacked(void *user, const char *series, int number,
                                  const spf_image *picture)
{
    (void)number;
    spf_face **want = user;
    if (!strcmp(series, "stacked")) {
        assert_memory_equal(picture->pixels, (*want)->crop.pixels, (size_t)36 * 27);
        spf_face_free(*want);
        *want = NULL;
    }
    return SPF_OK;
}

static void the_stacked_picture_is_the_papers(void **state)
{
    (void)state;
    face_set people;
    set_create(&people, size, 2, 1, 0);
    spf_method *method = set_fit(&people, "covariance:size=12x9,stack=3");
    spf_face *face = people.faces[0], *want = stack_explicitly(face, 3);
    assert_ok(method->class->illustrate(method, &people.source, face, compare_stacked, &want));
    assert_null(want);
    spf_method_free(method);
    set_free(&people);
}

static float first_feature(size_t photos, const char *spec)
{
    face_set people;
    set_create(&people, size, photos, 1, 0);
    spf_method *method = set_fit(&people, spec);
    float feature = features_of(method, people.faces[0]).at[0];
    spf_method_free(method);
    set_free(&people);
    return feature;
}

static void the_error_face_follows_its_noise(void **state)
{
    (void)state;
    const char *seeded = "error-face:size=12x9", *rounded = "error-face:size=12x9,noise=round-off";
    assert_that(first_feature(7, seeded) != first_feature(7, "error-face:size=12x9,seed=2"));
    assert_that(first_feature(7, seeded) != first_feature(7, rounded));
    /* Eight faces leave no rounding error. */
    assert_that(first_feature(8, seeded) == first_feature(8, rounded));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(implicit_stacking_equals_explicit),
        cmocka_unit_test(covariance_features_average_one),
        cmocka_unit_test(lda_features_are_sphered),
        cmocka_unit_test(selection_keeps_the_best_ratios),
        cmocka_unit_test(reconstruction_error_falls_as_features_are_added),
        cmocka_unit_test(the_stacked_picture_is_the_papers),
        cmocka_unit_test(the_error_face_follows_its_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
