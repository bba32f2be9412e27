/* What the parts of `reproduce` share. */
#ifndef CLI_REPRODUCE_STUDY_H
#define CLI_REPRODUCE_STUDY_H

#include <math.h>

#include "common/batch.h"
#include "common/plot.h"
#include "common/rows.h"

enum { STUDY_YALE, STUDY_ORL, STUDY_NOTRE_DAME, STUDY_DATABASES };

typedef struct database {
    const char *title;
    spf_samples all;           /* empty if the database is missing */
    spf_samples enroll, probe; /* the voting paper's protocol */
    const spf_face *example;   /* for figures; may be NULL */
    cli_batch *batch;
    spf_sample *samples; /* behind the three lists */
} database;

typedef struct study {
    database databases[STUDY_DATABASES];
    size_t splits;
    const char *folder; /* for figures; NULL for none */
    cli_rows *rows;     /* for CSV and JSON Lines; NULL for tables */
} study;

void study_clear(study *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study, study_clear)

/* Loads ORL and, with `yale`, Yale from the data folder, and warns of one that is missing. */
spf_status study_load(study *work, const char *data, bool yale);

/* Loads any photos of people, to stand in for Notre Dame's. */
spf_status study_load_notre_dame(study *work, const char *input);

/* One figure of a table, in percent. NAN stands for what was not measured. */
typedef struct result {
    double ours, spread;
    char method[SPF_SPEC_SIZE];
} result;

/* Evaluates a method: on `splits` random halves of the database, or with 0 on the voting paper's
 * protocol. `voters`, if not NULL, gets each feature's own result under its number. A database that
 * is missing gives NAN. */
spf_status study_measure(result *out, result voters[SPF_MAX_VOTERS], const database *data,
                         size_t splits, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Prints the two papers' tables, and draws their figures. */
spf_status study_voting_paper(const study *work);
spf_status study_spectral_face_paper(const study *work);

/* Results by row and column, in the order in which those first appear. */
typedef struct table table;

/* `name` marks its rows in CSV and JSON Lines, and `heading` is that of the first column. */
table *table_new(const study *work, const char *name, const char *heading);

/* `paper` is the published figure, or NAN. Without either figure nothing is added. */
void table_put(table *results, const char *row, const char *column, result figure, double paper);
void table_print(const table *results, const char *title, const char *notes);
void table_free(table *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(table, table_free)

/* The columns of study.rows. */
extern const cli_column table_columns[];

/* Some of the pictures that spf_method_illustrate() gives. */
typedef struct figure {
    const char *file, *title, *method;
    int across; /* pictures in a row */
    struct {
        const char *series;
        /* # stands for the picture's number plus `offset`. In "a|b", a is for picture 0. */
        const char *caption;
        int offset;
    } parts[3];
} figure;

/* These write into the study's folder, if it has one. */
spf_status study_draw(const study *work, const database *data, const figure *wanted);
spf_status study_plot(const study *work, const char *file, plot *chart);

#endif
