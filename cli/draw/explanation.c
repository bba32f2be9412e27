/* From top to bottom: the verdict; the probe, the votes of its cells and the candidates; the votes
 * of named regions; and the score against the threshold. A candidate has one colour throughout. */
#include "draw/explanation.h"

#include <math.h>

#include "common/plot.h"
#include "common/text.h"

enum {
    MARGIN = 16,
    GAP = 14,
    CARD_WIDTH = 160,
    CARD_HEIGHT = 194,
    CAPTION_HEIGHT = 68,
    CARDS_TOP = 62,
    LEAST_CARDS = 5,     /* the picture is at least this wide */
    REGION_HEIGHT = 136, /* of the band of named regions */
    GAUGE_HEIGHT = 96,
    NOTE_HEIGHT = 30
};

static const char nobody[] = "#9aa1ab", heading[] = "font-weight='600' fill='#1b1f27'";

typedef struct drawing {
    GString *svg;
    const cli_explained *subject;
    const spf_answer *answer;
    bool has_cells, has_regions; /* the method's voters form a grid, or have names */
    double width;
} drawing;

typedef struct frame {
    double x, y, width, height;
} frame;

static const char *colour_of(int candidate)
{
    return candidate < 0 ? nobody : plot_colour((size_t)candidate);
}

G_GNUC_PRINTF(3, 4) static void add_rect(GString *svg, frame at, const char *format, ...)
{
    g_string_append_printf(svg, "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' ", at.x, at.y,
                           at.width, at.height);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(svg, format, arguments);
    va_end(arguments);
    g_string_append(svg, "/>\n");
}

G_GNUC_PRINTF(5, 6)
static void add_text(GString *svg, double x, double y, const char *style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    plot_append_label(svg, x, y, style, text);
}

/* Draws the face as large as fits, and makes *at the place that it took. */
static spf_status add_face(GString *svg, frame *at, const spf_face *face)
{
    spf_image image = spf_face_image(face);
    double scale = fmin(at->width / image.width, at->height / image.height);
    add_rect(svg, *at, "fill='#eef0f3'");
    *at = (frame){at->x + (at->width - scale * image.width) / 2,
                  at->y + (at->height - scale * image.height) / 2, scale * image.width,
                  scale * image.height};
    g_string_append_printf(svg, "<image x='%.1f' y='%.1f' width='%.1f' height='%.1f' href='", at->x,
                           at->y, at->width, at->height);
    CLI_TRY(plot_append_picture(svg, &image, SPF_ENCODE_PNG));
    g_string_append(svg, "'/>\n");
    return SPF_OK;
}

/* Where a region lies on the probe drawn at `face`, cut to that. */
static frame place_region(const drawing *d, const spf_region *region, frame face)
{
    double scale = face.width / spf_face_image(d->subject->probe).width;
    double left = CLAMP(region->x * scale, 0, face.width);
    double top = CLAMP(region->y * scale, 0, face.height);
    double right = CLAMP((region->x + region->width) * scale, left, face.width);
    double bottom = CLAMP((region->y + region->height) * scale, top, face.height);
    return (frame){face.x + left, face.y + top, right - left, bottom - top};
}

static frame card_at(size_t place)
{
    return (frame){MARGIN + (double)place * (CARD_WIDTH + GAP), CARDS_TOP, CARD_WIDTH, CARD_HEIGHT};
}

/* The colour's bar and the title under a card. Gives the place of the next line. */
static double add_caption(const drawing *d, size_t place, const char *colour, const char *title)
{
    frame card = card_at(place);
    double bottom = card.y + card.height;
    add_rect(d->svg, (frame){card.x, bottom, card.width, 5}, "fill='%s'", colour);
    /* No font is measured here, so a title of unusually wide letters is cut off by this frame. */
    g_string_append_printf(d->svg, "<svg x='%.1f' y='%.1f' width='%d' height='28'>", card.x,
                           bottom + 5, CARD_WIDTH + GAP / 2);
    g_autofree char *fitted = cli_text_shortened(title, 20);
    plot_append_label(d->svg, 0, 18, "font-size='13' font-weight='600' fill='#1b1f27'", fitted);
    g_string_append(d->svg, "</svg>\n");
    return bottom + 40;
}

static spf_status draw_probe(const drawing *d)
{
    frame at = card_at(0);
    CLI_TRY(add_face(d->svg, &at, d->subject->probe));
    g_autofree char *file = g_path_get_basename(d->subject->file);
    g_autofree char *fitted = cli_text_shortened(file, 22);
    add_text(d->svg, MARGIN, add_caption(d, 0, "#1b1f27", "The face"), "", "%s", fitted);
    return SPF_OK;
}

static spf_status draw_cells(const drawing *d)
{
    frame face = card_at(1);
    CLI_TRY(add_face(d->svg, &face, d->subject->probe));
    const spf_explanation *why = &d->subject->why;
    for (const spf_region *cell = why->regions; cell < why->regions + why->count; cell++) {
        frame at = place_region(d, cell, face);
        at = (frame){at.x + 0.5, at.y + 0.5, fmax(at.width - 1, 0), fmax(at.height - 1, 0)};
        if (cell->candidate < 0)
            add_rect(d->svg, at,
                     "fill='none' stroke='#fff' stroke-opacity='0.3' stroke-width='0.5'");
        else
            add_rect(d->svg, at, "rx='1.5' fill='%s' fill-opacity='%.2f'",
                     colour_of(cell->candidate), 0.25 + 0.35 * cell->strength);
    }
    double x = card_at(1).x, y = add_caption(d, 1, "#1b1f27", "Its cells' votes");
    add_text(d->svg, x, y, "", "coloured by candidate,");
    add_text(d->svg, x, y + 16, "", "deeper where surer");
    return SPF_OK;
}

static spf_status draw_candidate(const drawing *d, size_t rank)
{
    size_t place = 1 + d->has_cells + rank, votes = 0;
    frame at = card_at(place);
    CLI_TRY(add_face(d->svg, &at, d->subject->faces[rank]));
    const spf_candidate *candidate = &d->answer->candidates[rank];
    double x = card_at(place).x, y = add_caption(d, place, colour_of((int)rank), candidate->name);
    add_text(d->svg, x, y, "", "score %.4g", candidate->score);
    const spf_explanation *why = &d->subject->why;
    for (size_t i = 0; i < why->count; i++)
        votes += why->regions[i].candidate == (int)rank;
    if (why->count > 0)
        add_text(d->svg, x, y + 16, "", "%zu of %zu %s", votes, why->count,
                 d->has_cells ? "cells" : "regions");
    return SPF_OK;
}

/* A label's words go on two lines. */
static void add_region_label(GString *svg, double x, double y, const char *label)
{
    g_auto(GStrv) lines = g_strsplit(label, " ", 2);
    for (int i = 0; lines[i]; i++)
        plot_append_label(svg, x, y + 12 * i, "font-size='10' text-anchor='middle'", lines[i]);
}

/* Named regions overlap, so each gets a small face of its own. */
static spf_status draw_regions(const drawing *d, double top)
{
    const spf_explanation *why = &d->subject->why;
    add_text(d->svg, MARGIN, top + 14, heading, "Whom each region voted for (grey: somebody else)");
    double pitch = fmin((d->width - 2 * MARGIN + 6) / (double)why->count, 70);
    for (size_t i = 0; i < why->count; i++) {
        const spf_region *region = &why->regions[i];
        frame card = {MARGIN + (double)i * pitch, top + 24, pitch - 6, (pitch - 6) * 1.2};
        frame face = card;
        CLI_TRY(add_face(d->svg, &face, d->subject->probe));
        const char *colour = colour_of(region->candidate);
        add_rect(d->svg, place_region(d, region, face), "fill='%s' fill-opacity='0.45' stroke='%s'",
                 colour, colour);
        add_rect(d->svg, (frame){card.x, card.y + card.height, card.width, 4}, "fill='%s'", colour);
        add_region_label(d->svg, card.x + card.width / 2, card.y + card.height + 17, region->label);
    }
    return SPF_OK;
}

static const char *anchor_at(double share)
{
    return share < 0.15 ? "start" : share > 0.85 ? "end" : "middle";
}

/* A logarithmic scale, from where every stranger scores as high to one step past the lowest rate
 * that the calibration supports. */
static void draw_scale(GString *svg, frame bar, int decades, double threshold)
{
    double line = bar.x - log10(threshold) / decades * bar.width;
    add_rect(svg, bar, "fill='#e3e6ea'");
    add_rect(svg, (frame){line, bar.y, bar.x + bar.width - line, bar.height}, "fill='#bfe5cd'");
    add_rect(svg, (frame){line - 1, bar.y - 4, 2, bar.height + 8}, "fill='#1b1f27'");
    for (int decade = 0; decade <= decades; decade++) {
        double share = (double)decade / decades;
        g_autofree char *style =
            g_strdup_printf("font-size='11' text-anchor='%s'", anchor_at(share));
        g_autofree char *odds = g_strdup_printf("1 in %.0f", pow(10, decade));
        plot_append_label(svg, bar.x + share * bar.width, bar.y + 30, style,
                          decade == 0         ? "always"
                          : decade == decades ? "rarer"
                                              : odds);
    }
}

static spf_status draw_gauge(const drawing *d, double top)
{
    spf_method_info method;
    CLI_TRY(spf_method_check(&method, d->subject->method));
    int decades = (int)lrint(-log10(method.lowest_false_match)) + 1;
    frame bar = {MARGIN, top + 52, d->width - 2 * MARGIN, 12};
    add_text(d->svg, MARGIN, top + 18, heading, "How often a stranger would score this high");
    add_text(d->svg, bar.x + bar.width, top + 18, "text-anchor='end'",
             "A match must pass the threshold of 1 in %.0f", 1 / d->answer->false_match);
    draw_scale(d->svg, bar, decades, d->answer->false_match);

    double rate = d->answer->stranger_rate, share = CLAMP(-log10(rate) / decades, 0.01, 0.99);
    double x = bar.x + share * bar.width;
    add_rect(d->svg, (frame){x - 8, bar.y - 2, 16, 16},
             "rx='8' fill='%s' stroke='#fff' stroke-width='2'", colour_of(0));
    g_autofree char *style = g_strdup_printf("font-weight='600' fill='%s' text-anchor='%s'",
                                             colour_of(0), anchor_at(share));
    add_text(d->svg, x, bar.y - 10, style, "score %.4g: %s1 in %.0f",
             d->answer->candidates[0].score, rate < method.lowest_false_match ? "under " : "",
             1 / fmax(rate, method.lowest_false_match));
    return SPF_OK;
}

static char *headline(const spf_answer *answer)
{
    g_autofree char *first =
        cli_text_shortened(answer->candidates[0].name, answer->contested ? 28 : 70);
    if (answer->verdict != SPF_UNKNOWN)
        return g_strconcat(answer->verdict == SPF_MATCH ? "Match: " : "Nearest: ", first, NULL);
    if (!answer->contested)
        return g_strdup("Unknown: nobody fits well enough");
    g_autofree char *second = cli_text_shortened(answer->candidates[1].name, 28);
    return g_strdup_printf("Unknown: %s and %s fit about equally", first, second);
}

spf_status cli_draw_explanation(GString *out, const cli_explained *subject)
{
    const spf_explanation *why = &subject->why;
    bool labelled = why->count > 0 && why->regions[0].label[0];
    drawing d = {out, subject, &why->answer, why->count > 0 && !labelled, labelled, 0};
    bool calibrated = !isnan(d.answer->false_match);
    d.width = card_at(MAX(1 + d.has_cells + d.answer->count, LEAST_CARDS)).x - GAP + MARGIN;
    int regions_top = CARDS_TOP + CARD_HEIGHT + CAPTION_HEIGHT;
    int gauge_top = regions_top + (d.has_regions ? REGION_HEIGHT : 0);

    g_autofree char *title = headline(d.answer);
    plot_open_svg(out, (int)d.width, gauge_top + (calibrated ? GAUGE_HEIGHT : NOTE_HEIGHT), title);
    add_text(out, MARGIN, 45, "", "The closest people by the method %s%s", subject->method,
             why->count ? "" : ", which takes the face as a whole");
    CLI_TRY(draw_probe(&d));
    CLI_TRY(d.has_cells ? draw_cells(&d) : SPF_OK);
    for (size_t rank = 0; rank < d.answer->count; rank++)
        CLI_TRY(draw_candidate(&d, rank));
    CLI_TRY(d.has_regions ? draw_regions(&d, regions_top) : SPF_OK);
    if (calibrated)
        CLI_TRY(draw_gauge(&d, gauge_top));
    else
        add_text(out, MARGIN, gauge_top + 14, "",
                 "This method has no threshold: it names the nearest person even for a stranger.");
    g_string_append(out, "</svg>\n");
    return SPF_OK;
}
