/* Reports, the visits behind them, corrections and the site's settings. */
#include "common/attendance.h"
#include "api/routes.h"

enum { MAX_LINES = 500000 };

/* An answer with many rows. Each is written out at once, which takes a tenth of the memory that
 * keeping them as JSON values would. */
typedef struct long_answer {
    const cli_column *csv; /* NULL for JSON */
    FILE *file;
    char *text;
    size_t size, rows;
    bool by_month;
    spf_site site;
} long_answer;

static spf_status begin(long_answer *a, const char *field)
{
    a->file = open_memstream(&a->text, &a->size);
    if (!a->file)
        return CLI_FAIL(SPF_ERR_MEMORY, "out of memory");
    if (a->csv) {
        fputs("\xEF\xBB\xBF", a->file); /* without this mark, Excel misreads accents */
        cli_csv_print_heading(a->file, a->csv);
    } else {
        fprintf(a->file, "{\"%s\":[", field);
    }
    return SPF_OK;
}

static bool add_row(long_answer *a, json_t *row)
{
    if (++a->rows <= MAX_LINES && a->csv) {
        cli_csv_print(a->file, a->csv, row);
    } else if (a->rows <= MAX_LINES) {
        fputs(a->rows > 1 ? "," : "", a->file);
        json_dumpf(row, a->file, HTTP_JSON_FLAGS);
    }
    json_decref(row);
    return a->rows <= MAX_LINES;
}

static spf_status end(long_answer *a, http_request *request, spf_status status)
{
    fputs(a->csv ? "" : "]}", a->file);
    bool written = !ferror(a->file);
    if (fclose(a->file) != 0 || !written)
        status = CLI_FAIL(SPF_ERR_MEMORY, "out of memory");
    if (a->rows > MAX_LINES)
        status = CLI_FAIL(SPF_ERR_LIMIT, "that is over %d lines; ask for fewer days", MAX_LINES);
    if (status == SPF_OK)
        return http_reply_bytes(request, a->csv ? "text/csv; charset=utf-8" : "application/json",
                                a->text, a->size);
    free(a->text);
    return status;
}

static bool add_line(void *user, const spf_attendance *line)
{
    return add_row(user, cli_attendance_row(line, ((long_answer *)user)->by_month));
}

/* Whether a parameter is the second of its two values. */
static spf_status read_choice(bool *out, http_request *request, const char *name, const char *usual,
                              const char *other)
{
    const char *text = usual;
    CLI_TRY(http_query_text(&text, request, name));
    *out = g_str_equal(text, other);
    if (!*out && !g_str_equal(text, usual))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s takes %s or %s", name, usual, other);
    return SPF_OK;
}

static spf_status read_range(spf_attendance_options *out, http_request *request)
{
    *out = (spf_attendance_options){0};
    CLI_TRY(http_query_text(&out->from, request, "from"));
    CLI_TRY(http_query_text(&out->to, request, "to"));
    return http_query_number(&out->person, request, "person");
}

spf_status report_attendance(http_request *request)
{
    spf_attendance_options options;
    bool csv;
    CLI_TRY(read_range(&options, request));
    CLI_TRY(read_choice(&options.by_month, request, "by", "day", "month"));
    CLI_TRY(read_choice(&csv, request, "format", "json", "csv"));
    long_answer a = {csv ? cli_attendance_columns(options.by_month) : NULL,
                     .by_month = options.by_month};
    CLI_TRY(begin(&a, "attendance"));
    return end(&a, request, spf_attendance_report(request->gallery, &options, add_line, &a));
}

static void add_visit(void *user, const spf_visit *visit)
{
    static const char *const kinds[] = {"seen", "corrected", "absent"};
    long_answer *a = user;
    add_row(a, CLI_ROW({"person", json_integer(visit->person)},
                       {"kind", json_string(kinds[MIN(visit->kind, SPF_VISIT_ABSENT)])},
                       {"first", cli_json_time(&a->site, visit->first)},
                       {"last", cli_json_time(&a->site, visit->last)},
                       {"door", cli_json_text(visit->door[0] ? visit->door : NULL)},
                       {"note", cli_json_text(visit->note[0] ? visit->note : NULL)},
                       {"made", visit->made ? cli_json_time(&a->site, visit->made) : json_null()}));
}

spf_status list_visits(http_request *request)
{
    spf_attendance_options range;
    long_answer a = {0};
    int64_t from = 0, to = SPF_LAST_INSTANT, unused;
    CLI_TRY(read_range(&range, request));
    CLI_TRY(spf_gallery_site(&a.site, request->gallery));
    CLI_TRY(range.from ? spf_attendance_bounds(&from, &unused, &a.site, range.from) : SPF_OK);
    CLI_TRY(range.to ? spf_attendance_bounds(&unused, &to, &a.site, range.to) : SPF_OK);
    CLI_TRY(begin(&a, "visits"));
    return end(&a, request,
               spf_gallery_visits(request->gallery, range.person, from, to, add_visit, &a));
}

spf_status add_correction(http_request *request)
{
    json_int_t person;
    const char *day, *first = NULL, *last = NULL, *reason = "Corrected";
    CLI_TRY(http_unpack(request, "{s:I, s:s, s?s, s?s, s?s !}", "person", &person, "day", &day,
                        "first", &first, "last", &last, "note", &reason));
    g_autofree char *note =
        g_strdup_printf("%s (key %" G_GINT64_FORMAT ")", reason, request->key.number);
    CLI_TRY(spf_attendance_correct(request->gallery, person, day, first, last, note));
    return http_reply(request, 201, json_object());
}

spf_status get_site(http_request *request)
{
    spf_site site;
    CLI_TRY(spf_gallery_site(&site, request->gallery));
    return http_reply(request, 200, cli_site_row(&site));
}

spf_status set_site(http_request *request)
{
    spf_site site;
    const char *zone;
    json_int_t numbers[3];
    CLI_TRY(http_unpack(request, "{s:s, s:I, s:I, s:I !}", "zone", &zone, "day_start", &numbers[0],
                        "night_shift", &numbers[1], "keep_days", &numbers[2]));
    g_strlcpy(site.zone, zone, sizeof site.zone);
    site.day_start = (int)CLAMP(numbers[0], G_MININT, G_MAXINT);
    site.night_shift = (int)CLAMP(numbers[1], G_MININT, G_MAXINT);
    site.keep_days = (int)CLAMP(numbers[2], G_MININT, G_MAXINT);
    CLI_TRY(spf_attendance_configure(request->gallery, &site));
    return get_site(request);
}
