/* Line charts and histograms as SVG, for `reproduce` and `eval --report`.
 *
 * Make a plot, add each series followed by its points, and write it. All text is escaped. */
#ifndef CLI_PLOT_H
#define CLI_PLOT_H

#include "common/base.h"

typedef struct plot plot;

typedef struct {
    const char *title;
    const char *unit; /* follows each tick's number; may be NULL */
    double min, max;  /* if equal, the range is taken from the points */
    double cap;       /* if above 0, a range taken from the points ends here at the most */
    bool logarithmic; /* needs a range, above zero */
    bool whole;       /* ticks fall on whole numbers only */
} plot_axis;

typedef enum {
    PLOT_LINE, /* joins the points */
    PLOT_DOTS, /* joins and marks them */
    PLOT_AREA, /* joins them and shades what lies below */
} plot_style;

/* The axes' strings must outlive the plot. */
plot *plot_new(const char *title, plot_axis x, plot_axis y);
void plot_free(plot *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plot, plot_free)

/* Starts a series. `colour` is an index for plot_colour(). */
void plot_add_series(plot *chart, const char *label, size_t colour, plot_style style);

/* Adds a point to the last series; outside the axes it is drawn on their edge. A `spread` above
 * zero shades a band from y - spread to y + spread. Points that are not finite are left out. */
void plot_add_point(plot *chart, double x, double y, double spread);

/* Draws a labelled vertical line at `x`. A plot has at most one. */
void plot_mark(plot *chart, double x, const char *label);

/* Appends the plot as one <svg> element, which is also a whole SVG file. */
void plot_write(GString *out, plot *chart);

/* A CSS colour, distinct from its neighbours' also to colour-blind readers. */
const char *plot_colour(size_t index);

/* Appends `text` so that it stays text in SVG or HTML, in content and in quoted attributes. */
void plot_append_text(GString *out, const char *text);

/* Appends a data: URL that holds the picture. */
spf_status plot_append_picture(GString *out, const spf_image *picture, spf_encoding encoding);

/* Appends the opening tag of an SVG picture with a white ground and a title. */
void plot_open_svg(GString *out, int width, int height, const char *title);

/* Appends an SVG <text> element; `attributes` is trusted markup. */
void plot_append_label(GString *out, double x, double y, const char *attributes, const char *text);

#endif
