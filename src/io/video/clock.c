/* Time spent waiting for the stream never adds to the lag. So nothing is dropped from a film in a
 * pipe, however fast or slowly it comes, while the reader keeps up with its frame rate. */
#include "io/video/clock.h"

#include <math.h>

/* Seconds behind from which frames are dropped. So that no visit is lost, one is still taken every
 * `spacing` seconds, or once the lag passes `far_behind`, in proportion to it. */
static const double late = 0.25, spacing = 0.2, far_behind = 2;

/* A film in a pipe runs ever further ahead of real time, while a camera gets only a little ahead.
 * So a lead shrinks by this share of each frame's time, and a known camera's is capped. */
static const double lead_decay = 0.25, camera_lead = 1;

/* A timestamp that goes back by more seconds than this has restarted, as where films were joined.
 * So has one that leaps past a year. */
static const double jitter = 0.5, longest_gap = 366 * 24 * 3600.0;

static double seconds_of(spf_video_clock *clock, spf_arrival frame)
{
    double step = frame.reconnected ? frame.now - clock->read_at : frame.period;
    double expected = clock->frames ? clock->seconds + step : 0;
    if (clock->frames == 0 || frame.reconnected)
        clock->origin = NAN;
    if (isnan(frame.timestamp))
        return expected;
    double gap = frame.timestamp - clock->origin - clock->seconds;
    if (gap >= -jitter && gap <= longest_gap)
        return fmax(frame.timestamp - clock->origin, clock->seconds);
    clock->origin = frame.timestamp - expected;
    return expected;
}

void spf_video_clock_advance(spf_video_clock *clock, spf_arrival frame)
{
    double seconds = seconds_of(clock, frame), step = seconds - clock->seconds;
    double behind = clock->lag + frame.now - clock->read_at - step;
    if (clock->frames == 0 || frame.reconnected)
        clock->lag = 0;
    else if (behind >= 0)
        clock->lag = fmax(behind - frame.waited, 0);
    else
        clock->lag =
            fmax(fmin(behind + lead_decay * step, 0), clock->camera ? -camera_lead : -INFINITY);
    clock->seconds = seconds;
    clock->read_at = frame.now;
    clock->frames++;
}

bool spf_video_clock_drops(spf_video_clock *clock)
{
    if (clock->lag > late &&
        clock->seconds - clock->taken_at < spacing * fmax(clock->lag / far_behind, 1))
        return true;
    clock->taken_at = clock->seconds;
    return false;
}
