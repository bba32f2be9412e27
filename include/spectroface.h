/* Spectroface: recognises people from one photo each.
 *
 *     photo --spf_faces_find--> faces --spf_gallery_enroll--> gallery
 *                                 `-----spf_gallery_identify--> answers
 *
 * This header is the whole core library (pkg-config: spectroface), which reads no image files.
 * <spectroface/io.h> adds files, folders and lists, and <spectroface/video.h> video streams
 * (pkg-config: spectroface-io).
 *
 * Outputs come first. What is delivered through `**out` is the caller's, and is NULL after a
 * failure. A returned pointer is on loan. Freeing NULL does nothing. A NULL options pointer means
 * the defaults. */
#ifndef SPECTROFACE_H
#define SPECTROFACE_H

#include <spectroface/attendance.h>
#include <spectroface/base.h>
#include <spectroface/eval.h>
#include <spectroface/extractor.h>
#include <spectroface/face.h>
#include <spectroface/gallery.h>
#include <spectroface/keys.h>
#include <spectroface/method.h>
#include <spectroface/models.h>
#include <spectroface/search.h>
#include <spectroface/track.h>

#endif
