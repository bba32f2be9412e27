/* Recording and listing visits. Recording one twice changes nothing, so a write whose outcome is
 * unknown can be tried again. */
#include <math.h>
#include <string.h>

#include "attendance/site.h"
#include "core/error.h"
#include "core/util.h"
#include "gallery/handle.h"
#include "store/visits.h"

/* Milliseconds between two visits that still count as one. An arrival and its leave may disagree by
 * that much on when the visit began. */
enum { SLACK = 1000 };

/* The stored visit that a new one is part of, if any. */
typedef struct overlap {
    const spf_visit_row *wanted;
    spf_visit_row found;
} overlap;

static spf_status find_overlap(void *context, const spf_visit_row *row)
{
    overlap *o = context;
    const spf_visit_row *wanted = o->wanted;
    bool same =
        wanted->kind == SPF_VISIT_SEEN
            ? row->last + SLACK >= wanted->first && strcmp(row->door, wanted->door) == 0
            : row->made == wanted->made && row->first == wanted->first && row->last == wanted->last;
    if (same && row->kind == wanted->kind && !o->found.number)
        o->found = *row;
    return SPF_OK;
}

static spf_status record(spf_transaction *transaction, void *context)
{
    spf_visit_row visit = *(spf_visit_row *)context;
    overlap o = {.wanted = &visit};
    SPF_TRY(spf_store_visits(transaction, visit.person, visit.first - SPF_DAY_MILLISECONDS,
                             visit.last + SLACK, find_overlap, &o));
    if (o.found.number && o.found.first <= visit.first && o.found.last >= visit.last)
        return SPF_OK;
    if (o.found.number) {
        visit.number = o.found.number;
        visit.first = SPF_MIN(visit.first, o.found.first);
        visit.last = SPF_MAX(visit.last, o.found.last);
    }
    SPF_TRY(spf_store_put_visit(transaction, &visit));
    return spf_site_expire(transaction);
}

spf_status spf_gallery_record_visit(spf_gallery *gallery, const spf_visit *visit)
{
    SPF_REQUIRE(gallery && visit && visit->person > 0 && (unsigned)visit->kind <= SPF_VISIT_ABSENT);
    if (visit->first < 0 || visit->last < visit->first || visit->last >= SPF_LAST_INSTANT)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a visit runs forwards, between the years 1970 and 9998");
    spf_visit_row row = {.person = visit->person,
                         .first = visit->first,
                         .last = visit->last,
                         .made = visit->made,
                         .kind = (int32_t)visit->kind,
                         .day = visit->day};
    SPF_TRY(visit->door[0] ? spf_name_normalise(row.door, visit->door) : SPF_OK);
    SPF_TRY(visit->note[0] ? spf_name_normalise(row.note, visit->note) : SPF_OK);
    return spf_gallery_write(gallery, record, &row);
}

spf_status spf_gallery_record_event(spf_gallery *gallery, const char *door, const spf_event *event)
{
    SPF_REQUIRE(gallery && door && event);
    if (event->verdict != SPF_MATCH)
        return SPF_OK;
    spf_visit visit = {.person = event->person.person, .last = event->moment.stamp / 1000};
    visit.first = visit.last - llround(event->duration * 1000);
    SPF_TRY(spf_name_normalise(visit.door, door));
    /* If the gallery's file was replaced, the number may now be somebody else's. */
    spf_person person;
    SPF_TRY(spf_gallery_person(&person, gallery, visit.person));
    if (strcmp(person.name, event->person.name) != 0 || strcmp(person.id, event->person.id) != 0)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s is no longer enrolled", event->person.name);
    return spf_gallery_record_visit(gallery, &visit);
}

/* A read may start again, so visits are handed out only once it is done. Until then each is held in
 * a tenth of a row's size. */
typedef struct held_visit {
    int64_t person, first, last, made;
    int32_t kind, day;
    char texts[]; /* the door, then the note */
} held_visit;

typedef struct listing {
    int64_t person, from, to, cutoff;
    held_visit **visits;
    size_t count, capacity;
} listing;

static void drop_visits(listing *list)
{
    while (list->count > 0)
        free(list->visits[--list->count]);
}

static spf_status hold_visit(void *context, const spf_visit_row *row)
{
    listing *list = context;
    if (row->last < list->cutoff)
        return SPF_OK;
    held_visit **visits = spf_grow(list->visits, &list->capacity, list->count, sizeof(void *));
    if (!visits)
        return SPF_FAIL_MEMORY();
    list->visits = visits;
    size_t door_size = strlen(row->door) + 1, note_size = strlen(row->note) + 1;
    held_visit *held = malloc(sizeof *held + door_size + note_size);
    if (!held)
        return SPF_FAIL_MEMORY();
    *held = (held_visit){row->person, row->first, row->last, row->made, row->kind, row->day};
    memcpy(held->texts, row->door, door_size);
    memcpy(held->texts + door_size, row->note, note_size);
    visits[list->count++] = held;
    return SPF_OK;
}

static spf_status read_visits(spf_transaction *transaction, void *context)
{
    listing *list = context;
    drop_visits(list);
    SPF_TRY(spf_site_cutoff(&list->cutoff, transaction));
    return spf_store_visits(transaction, list->person, list->from, list->to, hold_visit, list);
}

static void hand_out(const held_visit *held, spf_visit_fn *receive, void *user)
{
    spf_visit visit = {.person = held->person,
                       .first = held->first,
                       .last = held->last,
                       .kind = (spf_visit_kind)held->kind,
                       .day = held->day,
                       .made = held->made};
    const char *note = held->texts + strlen(held->texts) + 1;
    memcpy(visit.door, held->texts, strlen(held->texts));
    memcpy(visit.note, note, strlen(note));
    receive(user, &visit);
}

spf_status spf_gallery_visits(spf_gallery *gallery, int64_t person, int64_t from, int64_t to,
                              spf_visit_fn *receive, void *user)
{
    SPF_REQUIRE(gallery && receive);
    listing list = {.person = person, .from = from, .to = to};
    spf_status status = spf_gallery_read(gallery, read_visits, &list);
    for (size_t i = 0; i < list.count && status == SPF_OK; i++)
        hand_out(list.visits[i], receive, user);
    drop_visits(&list);
    free(list.visits);
    return status;
}
