/* Build step: turns OpenCV's haarcascade_frontalface_alt2.xml into the fixed-point tables that
 * src/detect/cascade/kernels.h describes. The XML file's licence notice is copied to the top of the
 * output.
 *
 *     cascade_table CASCADE.xml TABLE.c */
#include "detect/cascade/kernels.h"

#include <expat.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TREES = 2048, MAX_FEATURES = 2 * MAX_TREES, MAX_RECTS = 3, MAX_TEXT = 512 };

/* Training sets a stage's threshold to one face's exact total, and in the short stages many windows
 * tie with it. This many units keep rounding from failing them. */
enum { TIE_SLACK = 2 };

/* The numbers of each element, in the file's order. */
enum { LEFT, RIGHT, FEATURE, THRESHOLD, NODE_NUMBERS };
enum { X, Y, WIDTH, HEIGHT, WEIGHT, RECT_NUMBERS };

typedef struct tree {
    double nodes[2 * NODE_NUMBERS];
    double leaves[3]; /* leaving at the root; the child's left; the child's right */
} tree;

typedef struct feature {
    double rects[MAX_RECTS][RECT_NUMBERS];
    int count;
} feature;

typedef struct stage {
    double threshold;
    int first_tree, end_tree;
} stage;

typedef struct cascade {
    stage stages[SPF_CASCADE_STAGES];
    tree trees[MAX_TREES];
    feature features[MAX_FEATURES];
    int stage_count, tree_count, feature_count;
    bool in_rects;
    char text[MAX_TEXT];
    size_t text_length;
    FILE *out;
} cascade;

static void require(bool condition, const char *problem)
{
    if (!condition) {
        (void)fprintf(stderr, "cascade_table: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

static void read_numbers(double *numbers, int count, const char *text)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(text, &end);
        require(end != text, "an element has too few numbers: this is not frontalface_alt2");
        text = end;
    }
}

static void on_start(void *data, const char *name, const char **attributes)
{
    (void)attributes;
    cascade *c = data;
    c->text_length = 0;
    c->in_rects |= strcmp(name, "rects") == 0;
}

static void on_text(void *data, const char *text, int length)
{
    cascade *c = data;
    require(c->text_length + (size_t)length < MAX_TEXT, "an element's text is too long");
    memcpy(c->text + c->text_length, text, (size_t)length);
    c->text_length += (size_t)length;
}

static void on_end(void *data, const char *name)
{
    cascade *c = data;
    c->text[c->text_length] = '\0';
    c->text_length = 0;
    require(c->tree_count < MAX_TREES && c->feature_count < MAX_FEATURES, "too many trees");
    if (strcmp(name, "stageThreshold") == 0) {
        require(c->stage_count < SPF_CASCADE_STAGES, "too many stages");
        c->stages[c->stage_count].first_tree = c->tree_count;
        read_numbers(&c->stages[c->stage_count++].threshold, 1, c->text);
    } else if (strcmp(name, "internalNodes") == 0) {
        read_numbers(c->trees[c->tree_count].nodes, 2 * NODE_NUMBERS, c->text);
    } else if (strcmp(name, "leafValues") == 0) {
        require(c->stage_count > 0, "a tree comes before its stage");
        read_numbers(c->trees[c->tree_count++].leaves, 3, c->text);
        c->stages[c->stage_count - 1].end_tree = c->tree_count;
    } else if (strcmp(name, "rects") == 0) {
        c->in_rects = false;
        c->feature_count++;
    } else if (c->in_rects) {
        feature *f = &c->features[c->feature_count];
        require(f->count < MAX_RECTS, "a feature has too many rectangles");
        read_numbers(f->rects[f->count++], RECT_NUMBERS, c->text);
    }
}

static void on_comment(void *data, const char *text)
{
    const cascade *c = data;
    (void)fprintf(c->out, "/*%s*/\n", text);
}

static void parse(cascade *c, const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file, "cannot open the cascade");
    XML_Parser parser = XML_ParserCreate(NULL);
    require(parser, "out of memory");
    XML_SetUserData(parser, c);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetCommentHandler(parser, on_comment);
    char block[BUFSIZ];
    for (size_t size = 1; size > 0;) {
        size = fread(block, 1, sizeof block, file);
        require(XML_Parse(parser, block, (int)size, size == 0) == XML_STATUS_OK, "damaged XML");
    }
    XML_ParserFree(parser);
    (void)fclose(file);
    require(c->stage_count == SPF_CASCADE_STAGES, "too few stages");
}

static const feature *feature_of(const cascade *c, const double *node)
{
    require(node[FEATURE] >= 0 && node[FEATURE] < c->feature_count, "a node has no feature");
    return &c->features[(int)node[FEATURE]];
}

static unsigned twice(long value)
{
    return (uint16_t)value * 0x10001U;
}

static void print_rect(FILE *out, const double *rect, bool negate)
{
    require(rect[X] >= 0 && rect[X] + rect[WIDTH] <= SPF_WINDOW && rect[Y] >= 0 &&
                rect[Y] + rect[HEIGHT] <= SPF_WINDOW,
            "a rectangle leaves the window");
    int near = (int)(rect[X] + (negate ? rect[WIDTH] : 0)) * SPF_CORNER_UNIT;
    int far = (int)(rect[X] + (negate ? 0 : rect[WIDTH])) * SPF_CORNER_UNIT;
    int top = (int)rect[Y] * SPF_WINDOW_CORNERS * SPF_CORNER_UNIT;
    int bottom = top + (int)rect[HEIGHT] * SPF_WINDOW_CORNERS * SPF_CORNER_UNIT;
    (void)fprintf(out, "{0x%04x%04x, 0x%04x%04x}, ", top + near, bottom + far, top + far,
                  bottom + near);
}

static void print_node(const cascade *c, const double *node)
{
    const feature *f = feature_of(c, node);
    require(f->rects[0][WEIGHT] == -1 &&
                (f->count == 2 || f->rects[2][WEIGHT] == f->rects[1][WEIGHT]),
            "a feature has unexpected weights");
    require(fabs(node[THRESHOLD]) < 0.75, "a threshold is too large for 16 bits");
    int shift = 0;
    while (shift < 15 && fabs(ldexp(node[THRESHOLD], 17 + shift)) < UINT16_MAX)
        shift++;

    (void)fputs("{", c->out);
    for (int i = 0; i < MAX_RECTS; i++)
        print_rect(c->out, f->rects[i], node[THRESHOLD] < 0);
    (void)fprintf(c->out, "%#x, %#x, %d, %d},\n     ", twice(lround(f->rects[1][WEIGHT])),
                  twice(lround(fabs(ldexp(node[THRESHOLD], 16 + shift)))), shift,
                  f->count == MAX_RECTS);
}

/* OpenCV goes left when value < threshold. Here that is `above` for a negative threshold, whose
 * node is negated, and its opposite for a positive one. */
static void print_tree(const cascade *c, const tree *t, double scale)
{
    const double *root = t->nodes;
    const double *child = t->nodes + NODE_NUMBERS;
    require(root[LEFT] + root[RIGHT] == 1 && child[LEFT] == -1 && child[RIGHT] == -2,
            "a tree has an unexpected shape");
    bool descends_above = (root[LEFT] == 1) == (root[THRESHOLD] < 0);
    long stay = lround(t->leaves[0] * scale);
    long above = lround(t->leaves[child[THRESHOLD] < 0 ? 1 : 2] * scale);
    long below = lround(t->leaves[child[THRESHOLD] < 0 ? 2 : 1] * scale);

    (void)fputs("    {", c->out);
    print_node(c, root);
    print_node(c, child);
    (void)fprintf(c->out, "%#x, %#x, %#x},\n", twice(descends_above ? 0 : -1), twice(below - stay),
                  twice(above - below));
}

/* The largest factor at which every total of the stage, less its threshold, fits 16 bits. */
static double stage_scale(const cascade *c, const stage *s)
{
    double lowest = -s->threshold;
    double highest = -s->threshold;
    for (int i = s->first_tree; i < s->end_tree; i++) {
        const double *leaves = c->trees[i].leaves;
        lowest += fmin(leaves[0], fmin(leaves[1], leaves[2]));
        highest += fmax(leaves[0], fmax(leaves[1], leaves[2]));
    }
    int rounding = s->end_tree - s->first_tree + TIE_SLACK;
    return (INT16_MAX - rounding) / fmax(-lowest, highest);
}

/* Trees go out grouped by which nodes have a second part, so that the branch on it is predicted. */
static void print_trees(const cascade *c, const stage *s)
{
    for (int kind = 0; kind < 4; kind++)
        for (int i = s->first_tree; i < s->end_tree; i++) {
            const tree *t = &c->trees[i];
            int root = feature_of(c, t->nodes)->count == MAX_RECTS;
            int child = feature_of(c, t->nodes + NODE_NUMBERS)->count == MAX_RECTS;
            if (2 * root + child == kind)
                print_tree(c, t, stage_scale(c, s));
        }
}

static void print_stage(const cascade *c, const stage *s)
{
    double scale = stage_scale(c, s);
    long start = TIE_SLACK - lround(s->threshold * scale);
    for (int i = s->first_tree; i < s->end_tree; i++)
        start += lround(c->trees[i].leaves[0] * scale);
    (void)fprintf(c->out, "    {%d, %d, %ld},\n", s->first_tree, s->end_tree, start);
}

int main(int argc, char **argv)
{
    static cascade c;
    require(argc == 3, "usage: cascade_table CASCADE.xml TABLE.c");
    c.out = fopen(argv[2], "w");
    require(c.out, "cannot create the table");
    parse(&c, argv[1]);

    (void)fputs(
        "#include \"detect/cascade/kernels.h\"\n\nconst spf_haar_tree spf_cascade_trees[] = {\n",
        c.out);
    for (int i = 0; i < c.stage_count; i++)
        print_trees(&c, &c.stages[i]);
    (void)fputs("};\n\nconst spf_haar_stage spf_cascade_stages[] = {\n", c.out);
    for (int i = 0; i < c.stage_count; i++)
        print_stage(&c, &c.stages[i]);
    (void)fputs("};\n", c.out);
    require(!ferror(c.out) && fclose(c.out) == 0, "cannot write the table");
    return EXIT_SUCCESS;
}
