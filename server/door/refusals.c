#include "door/refusals.h"

#include "faces.h"

static GMutex lock;
static struct {
    refusal refusal;
    gint64 expires;
} kept[MAX_REFUSALS]; /* the oldest first */
static size_t count;

void refusal_clear(refusal *copy)
{
    g_clear_pointer(&copy->face, spf_face_free);
}

static void drop(size_t index)
{
    refusal_clear(&kept[index].refusal);
    memmove(&kept[index], &kept[index + 1], (--count - index) * sizeof *kept);
}

static size_t find(int64_t number)
{
    size_t index = 0;
    while (index < count && kept[index].refusal.number != number)
        index++;
    return index;
}

/* They are only suggestions, so a failure leaves them out. */
static void find_likest(refusal *r, spf_gallery *gallery)
{
    g_auto(answer_list) answers = {0};
    spf_faces faces = {&r->face, 1};
    if (faces_identify(&answers, gallery, &faces, 1, REFUSAL_CANDIDATES) != SPF_OK)
        return;
    for (size_t i = 0; i < MIN(answers.items->count, REFUSAL_CANDIDATES); i++)
        r->likest_photos[i] = answers.items->candidates[i].photo;
}

int64_t refusals_add(spf_gallery *gallery, const char *door, const spf_event *event)
{
    int64_t when = event->moment.stamp / 1000;
    refusal added = {
        .number = g_random_int_range(1, G_MAXINT32),
        .visit = {.first = when, .last = when},
        .reason =
            event->face && event->advice ? spf_advice_name(event->advice) : spf_event_status(event),
    };
    g_strlcpy(added.visit.door, door, sizeof added.visit.door);
    if (event->face) {
        added.face = spf_face_retain(event->face);
        find_likest(&added, gallery);
    }
    g_mutex_lock(&lock);
    if (count == MAX_REFUSALS)
        drop(0);
    kept[count].refusal = added;
    kept[count++].expires = g_get_monotonic_time() + REFUSAL_SECONDS * G_TIME_SPAN_SECOND;
    g_mutex_unlock(&lock);
    return added.number;
}

spf_status refusals_get(refusal *out, int64_t number)
{
    g_mutex_lock(&lock);
    size_t index = find(number);
    *out = index < count ? kept[index].refusal : (refusal){0};
    if (out->face)
        spf_face_retain(out->face);
    g_mutex_unlock(&lock);
    return out->number ? SPF_OK : CLI_FAIL(SPF_ERR_NOT_FOUND, "that refusal is no longer kept");
}

size_t refusals_list(int64_t out[MAX_REFUSALS])
{
    g_mutex_lock(&lock);
    size_t listed = count;
    for (size_t i = 0; i < listed; i++)
        out[i] = kept[listed - 1 - i].refusal.number;
    g_mutex_unlock(&lock);
    return listed;
}

void refusals_remove(int64_t number)
{
    g_mutex_lock(&lock);
    size_t index = find(number);
    if (index < count)
        drop(index);
    g_mutex_unlock(&lock);
}

void refusals_expire(void)
{
    g_mutex_lock(&lock);
    while (count > 0 && kept[0].expires <= g_get_monotonic_time())
        drop(0);
    g_mutex_unlock(&lock);
}
