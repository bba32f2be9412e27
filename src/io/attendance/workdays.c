/* A camera does not know who comes and who goes, so a night shift has to be told from the times:
 *
 * - A person's first visit of a day opens a shift, and their further visits that day belong to it.
 * - So do visits after the day's end, up to `night_shift` hours after the shift opened.
 * - A visit that follows a longer rest than that, by an hour, opens the shift anew. If the
 *   person is then seen in the night, the rest does not count as work. Without this, a night worker
 *   who once missed the camera would have mornings paired with evenings for the rest of the week.
 * - An evening shift that was seen to start and to end does not take the next morning's visit, if
 *   the person then stays on past the longest night shift.
 * - A corrected day takes visits after its end only if the correction runs into the night. So
 *   correcting a day also frees the morning visit that it had wrongly taken.
 *
 * Which shift a visit belongs to thus depends on earlier ones, back to the last long rest. Reading
 * starts LOOK_BACK days early, which only unbroken runs of 12-hour shifts could outlast. */
#include "io/attendance/workdays.h"

#include "core/error.h"

enum { LOOK_BACK = 15 };

/* Seconds: the least that a shift and a night's rest last, and the most between a shift's visits.
 */
enum { SHORTEST_SHIFT = 2 * SPF_HOUR, SHORTEST_REST = 5 * SPF_HOUR, LONGEST_GAP = 10 * SPF_HOUR };

typedef struct seen_visit {
    int64_t person, first, last;
    int64_t stays_until; /* the person's last visit before a gap longer than LONGEST_GAP */
} seen_visit;

/* A person's latest shift. */
typedef struct shift {
    int64_t person;
    spf_workday *workday;
    int64_t opened;
    int64_t rest; /* before it was opened anew, else 0 */
} shift;

typedef struct sorter {
    const spf_calendar *calendar;
    int64_t longest_night; /* seconds */
    GArray *seen_visits;
    GHashTable *workdays, *shifts;
} sorter;

static guint hash_workday(const void *key)
{
    const spf_workday *workday = key;
    return (guint)workday->person * 40503U + (guint)workday->day;
}

static gboolean is_same_workday(const void *a, const void *b)
{
    const spf_workday *x = a, *y = b;
    return x->person == y->person && x->day == y->day;
}

static void free_workday(void *workday)
{
    g_free(((spf_workday *)workday)->correction);
    g_free(workday);
}

spf_workday *spf_workdays_find(GHashTable *workdays, int64_t person, int32_t day)
{
    return g_hash_table_lookup(workdays, &(spf_workday){.person = person, .day = day});
}

static spf_workday *workday_for(sorter *s, int64_t person, int32_t day)
{
    spf_workday *workday = spf_workdays_find(s->workdays, person, day);
    if (!workday) {
        workday = g_memdup2(&(spf_workday){.person = person, .day = day}, sizeof *workday);
        g_hash_table_add(s->workdays, workday);
    }
    return workday;
}

static void collect(void *user, const spf_visit *visit)
{
    sorter *s = user;
    if (visit->kind == SPF_VISIT_SEEN) {
        seen_visit seen = {visit->person, visit->first / 1000, visit->last / 1000, 0};
        g_array_append_val(s->seen_visits, seen);
        return;
    }
    spf_workday *workday = workday_for(s, visit->person, visit->day);
    if (!workday->correction || workday->correction->made <= visit->made) {
        g_free(workday->correction);
        workday->correction = g_memdup2(visit, sizeof *visit);
    }
}

static void find_stays(GArray *seen_visits)
{
    g_autoptr(GHashTable) following = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = seen_visits->len; i-- > 0;) {
        seen_visit *seen = &g_array_index(seen_visits, seen_visit, i);
        const seen_visit *next = g_hash_table_lookup(following, &seen->person);
        bool stays = next && next->first - seen->last <= LONGEST_GAP;
        seen->stays_until = stays ? next->stays_until : seen->first;
        g_hash_table_add(following, seen);
    }
}

static bool starts_morning_shift(const sorter *s, const shift *latest, seen_visit seen)
{
    int64_t ended = latest->workday->last;
    return ended - latest->opened >= SHORTEST_SHIFT && seen.first - ended >= SHORTEST_REST &&
           seen.stays_until - latest->opened > s->longest_night + SPF_HOUR;
}

/* The day before `day`, if its night shift takes this visit. */
static spf_workday *night_before(const sorter *s, const shift *latest, int32_t day, seen_visit seen)
{
    int64_t instant = seen.first;
    spf_workday *before = spf_workdays_find(s->workdays, latest->person, day - 1);
    if (before && before->correction) {
        int64_t last = before->correction->last / 1000;
        return spf_calendar_day(s->calendar, last) == day && instant <= last + SPF_HOUR ? before
                                                                                        : NULL;
    }
    bool open = before && before == latest->workday && !starts_morning_shift(s, latest, seen);
    return open && instant - latest->opened <= s->longest_night ? before : NULL;
}

static shift *shift_of(sorter *s, int64_t person)
{
    shift *latest = g_hash_table_lookup(s->shifts, &person);
    if (!latest) {
        latest = g_memdup2(&(shift){.person = person}, sizeof *latest);
        g_hash_table_add(s->shifts, latest);
    }
    return latest;
}

static void place(sorter *s, seen_visit seen)
{
    shift *latest = shift_of(s, seen.person);
    int32_t day = spf_calendar_day(s->calendar, seen.first);
    spf_workday *night = night_before(s, latest, day, seen);
    spf_workday *workday = night ? night : workday_for(s, seen.person, day);
    if (workday->visits == 0) {
        *latest = (shift){seen.person, workday, seen.first, 0};
        workday->first = seen.first;
    } else if (night) {
        workday->rest = latest->rest;
    } else if (seen.first - workday->last >= s->longest_night + SPF_HOUR) {
        *latest = (shift){seen.person, workday, seen.first, seen.first - workday->last};
    }
    workday->last = MAX(workday->last, seen.last);
    workday->visits++;
}

spf_status spf_workdays_load(GHashTable **out, spf_gallery *gallery, const spf_calendar *calendar,
                             int night_shift, int32_t from, int32_t to)
{
    *out = g_hash_table_new_full(hash_workday, is_same_workday, free_workday, NULL);
    g_autoptr(GArray) seen_visits = g_array_new(false, false, sizeof(seen_visit));
    g_autoptr(GHashTable) shifts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    sorter s = {calendar, (int64_t)night_shift * SPF_HOUR, seen_visits, *out, shifts};
    SPF_TRY(spf_gallery_visits(gallery, 0, 1000 * spf_calendar_start(calendar, from - LOOK_BACK),
                               1000 * spf_calendar_start(calendar, to + 2), collect, &s));
    find_stays(seen_visits);
    for (size_t i = 0; i < seen_visits->len; i++)
        place(&s, g_array_index(seen_visits, seen_visit, i));
    return SPF_OK;
}
