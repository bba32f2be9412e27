#include "detect/detector.h"

#include "core/util.h"

spf_status spf_detections_add(spf_detections *list, spf_detection face)
{
    if (list->count == SPF_MAX_FACES)
        return SPF_FAIL_TOO_MANY_FACES();
    spf_detection *items = spf_grow(list->items, &list->capacity, list->count, sizeof *items);
    if (!items)
        return SPF_FAIL_MEMORY();
    list->items = items;
    items[list->count++] = face;
    return SPF_OK;
}

spf_detection spf_detection_at(spf_pose pose, float confidence, spf_image photo)
{
    float x = SPF_CLAMP(pose.x, 0, (float)photo.width);
    float y = SPF_CLAMP(pose.y, 0, (float)photo.height);
    int side = (int)lrintf(pose.size);
    return (spf_detection){
        .box = {(int)lrintf(x - (float)side / 2), (int)lrintf(y - (float)side / 2), side, side},
        .roll = pose.roll * (float)(180 / SPF_PI),
        .confidence = confidence};
}
