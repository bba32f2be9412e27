/* Searching, and fitting to awkward galleries. */
#include "methods/subspace/set.h"
#include "search/search.h"

enum { MOST = 16 };

static const spf_size size = {8, 8};

static const char *const specs[] = {
    "pca:size=8",
    "pca:size=8,features=1000,classifier=nfl,select=fisher",
    "lda:size=8",
    "lda:size=8,ridge=0,classifier=nfl",
    "algebraic:size=8,stack=2",
    "covariance:size=8",
    "covariance:size=8,stack=2,features=1000,classifier=nfl",
    "covariance-lda:size=8,select=fisher",
    "covariance-lda:size=8,stack=2,ridge=0,equation=11",
    "error-face:size=8,noise=round-off",
};

/* Searches the set for a face, without photos `from` to `to` - 1. Returns how many it ranked. */
static size_t search(spf_hit hits[MOST], const spf_method *method, const face_set *people,
                     const spf_face *face, uint32_t from, uint32_t to)
{
    _Alignas(SPF_ALIGN) uint8_t codes[MOST * sizeof(features)];
    uint32_t first[MOST + 1] = {0};
    for (uint32_t i = 0; i < people->source.photos; i++) {
        memcpy(codes + i * method->code_size, features_of(method, people->faces[i]).at,
               method->code_size);
        first[people->person[i] + 1] = i + 1;
    }
    spf_roster roster = {.people = people->source.people,
                         .photos = people->source.photos,
                         .person = people->person,
                         .first = first,
                         .codes = codes};
    features probe = features_of(method, face);
    spf_query query = {
        .probe = probe.at, .skip_from = from, .skip_to = to, .ranking = {hits, .capacity = MOST}};
    assert_ok(spf_method_search(&query, 1, method, &roster));
    return query.ranking.count;
}

/* Walks along the line through a and b, far past both. */
static double walk_line(const float *x, const float *a, const float *b)
{
    double least = INFINITY;
    for (int step = -2000; step <= 2000; step++) {
        double squared = 0;
        for (size_t k = 0; k < 4; k++)
            squared += pow(x[k] - a[k] - step * 0.01 * (b[k] - a[k]), 2);
        least = fmin(least, squared);
    }
    return sqrt(least);
}

static void classifiers_agree_with_a_brute_force_search(void **state)
{
    (void)state;
    face_set people;
    set_create(&people, size, 4, 4, 55);
    for (int lines = 0; lines <= 1; lines++) {
        spf_method *method = set_fit(&people, lines ? "error-face:size=8,features=4,classifier=nfl"
                                                    : "error-face:size=8,features=4");
        features x = features_of(method, people.faces[5]);
        spf_hit hits[MOST];
        assert_int_equal(search(hits, method, &people, people.faces[5], 5, 6), 4);
        for (size_t h = 0; h < 4; h++) {
            double want = INFINITY;
            for (size_t a = 4 * hits[h].person; a < 4 * hits[h].person + 4; a++)
                for (size_t b = lines ? 4 * hits[h].person : a; b <= a; b++)
                    if (a != 5 && b != 5)
                        want = fmin(want, walk_line(x.at, features_of(method, people.faces[a]).at,
                                                    features_of(method, people.faces[b]).at));
            assert_that(near(-hits[h].score, want, 1e-3));
            assert_int_equal(people.person[hits[h].photo], hits[h].person);
        }
        assert_int_equal(search(hits, method, &people, people.faces[5], 4, 8), 3);
        spf_method_free(method);
    }
    set_free(&people);
}

/* With `distinct`, each enrolled photo must find its own person. A stranger never fits exactly. */
static void check_gallery(const face_set *people, bool distinct)
{
    face_set others;
    set_create(&others, size, MOST, 1, 0);
    for (size_t s = 0; s < SPF_COUNT(specs); s++) {
        spf_method *method = set_fit(people, specs[s]);
        spf_hit hits[MOST];
        search(hits, method, people, others.faces[MOST - 1], 0, 0);
        assert_that(hits[0].score < 0);
        for (size_t i = 0; i < people->source.photos; i++) {
            size_t count = search(hits, method, people, people->faces[i], 0, 0);
            assert_int_equal(count, people->source.people);
            assert_that(hits[0].score == 0 && hits[count - 1].score > -1e15F);
            assert_that(!distinct || hits[0].person == people->person[i]);
        }
        spf_method_free(method);
    }
    set_free(&others);
}

static void awkward_galleries_give_sensible_answers(void **state)
{
    (void)state;
    static const size_t shapes[][3] = {{1, 1, 0}, {1, 3, 9}, {1, 3, 0}, {2, 1, 0}, {3, 1, 0},
                                       {8, 1, 0}, {4, 2, 0}, {2, 2, 9}, {5, 3, 9}};
    for (size_t i = 0; i < SPF_COUNT(shapes); i++) {
        face_set people;
        set_create(&people, size, shapes[i][0], shapes[i][1], shapes[i][2]);
        check_gallery(&people, true);
        set_free(&people);
    }
}

static void blank_and_equal_faces_tie(void **state)
{
    (void)state;
    face_set people;
    set_create(&people, size, 3, 2, 0);
    for (int level = 0; level <= 255; level += 255) {
        for (size_t i = 0; i < 6; i++)
            memset(people.faces[i]->crop.pixels, level, 64);
        check_gallery(&people, false);
    }
    set_free(&people);
}

static spf_status load_copy(const char *spec, const void *basis, size_t bytes)
{
    spf_method *method;
    assert_ok(spf_method_create(&method, spec, SPF_ISA_BEST));
    spf_status status = spf_method_load(method, basis, bytes);
    spf_method_free(method);
    return status;
}

static void a_damaged_basis_is_refused(void **state)
{
    (void)state;
    face_set people;
    set_create(&people, size, 4, 2, 9);
    spf_method *method = set_fit(&people, "pca:size=8");
    size_t bytes = spf_basis_size(basis_of(method));
    spf_basis *basis = ((spf_subspace *)method->state)->basis;
    assert_ok(load_copy("pca:size=8", basis, bytes));
    assert_fails(load_copy("pca:size=8", basis, bytes - 1), SPF_ERR_DAMAGED, "basis");
    assert_fails(load_copy("pca:size=8", basis, 3), SPF_ERR_DAMAGED, "basis");
    assert_fails(load_copy("pca:size=9", basis, bytes), SPF_ERR_DAMAGED, "basis");
    assert_fails(load_copy("covariance:size=8", basis, bytes), SPF_ERR_DAMAGED, "basis");
    basis->values[7] = NAN;
    assert_fails(load_copy("pca:size=8", basis, bytes), SPF_ERR_DAMAGED, "basis");
    basis->values[7] = 0;
    basis->features = UINT32_MAX;
    assert_fails(load_copy("pca:size=8", basis, bytes), SPF_ERR_DAMAGED, "basis");
    spf_method_free(method);
    set_free(&people);
}

static void options_that_do_not_fit_are_refused(void **state)
{
    (void)state;
    assert_fails(spf_method_check(NULL, "covariance:stack=3"), SPF_ERR_ARGUMENT, "must divide");
    assert_fails(spf_method_check(NULL, "covariance:size=256,stack=4"), SPF_ERR_ARGUMENT, "512");
    assert_fails(spf_method_check(NULL, "pca:stack=2"), SPF_ERR_ARGUMENT, "stack");
    assert_ok(spf_method_check(NULL, "covariance:size=92x112,stack=4,features=120"));
}

static spf_status ignore(void *user, const char *series, int number, const spf_image *picture)
{
    (void)user, (void)series, (void)number, (void)picture;
    return SPF_OK;
}

typedef struct job {
    face_set people;
    const char *spec;
} job;

static spf_status fit_and_draw(void *context)
{
    job *work = context;
    spf_method *method;
    spf_status status = spf_method_create(&method, work->spec, SPF_ISA_BEST);
    if (status == SPF_OK)
        status = spf_method_fit(NULL, NULL, method, &work->people.source, NULL);
    if (status == SPF_OK)
        status = method->class->illustrate(method, &work->people.source, work->people.faces[0],
                                           ignore, NULL);
    spf_method_free(method);
    return status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    job work;
    set_create(&work.people, size, 3, 2, 9);
    for (size_t s = 0; s < SPF_COUNT(specs); s++) {
        work.spec = specs[s];
        test_each_allocation(fit_and_draw, &work);
    }
    set_free(&work.people);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classifiers_agree_with_a_brute_force_search),
        cmocka_unit_test(awkward_galleries_give_sensible_answers),
        cmocka_unit_test(blank_and_equal_faces_tie),
        cmocka_unit_test(a_damaged_basis_is_refused),
        cmocka_unit_test(options_that_do_not_fit_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
