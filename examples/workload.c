/* A workload: a scene of shapes is drawn, and only some kinds of shape override -draw.
 *
 *     sendlab run --quick --backends hash,gcc --workloads ./workload.c
 */
#include <sendlab/workload.h>

enum { SHAPES = 4096 };

static void create_scene(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_ONE_SITE);
    SEL draw = new_selector();
    Class shape = new_class(Nil);
    const uint32_t inherited = plan_method(plan, shape, draw);

    /* A message for each kind of shape, with the method that it must reach. */
    const uint32_t kinds = trial_point(trial);
    for (uint32_t kind = 0; kind < kinds; kind++) {
        Class cls = new_class(shape);
        const uint32_t method = kind % 2 ? plan_method(plan, cls, draw) : inherited;
        plan_message(plan, 0, new_object(cls), draw, method);
    }

    /* Nine shapes in ten are of the first kind. */
    for (uint32_t index = 0; index < SHAPES; index++)
        plan_send(plan, plan_random(plan, 10) ? 0 : plan_random(plan, kinds));
    plan_finish(plan, PLAN_SENDS);
}

/* This gives scene-4 and scene-32. Without a parameter and points, it would be one workload. */
WORKLOAD(scene, .family = "scene", .summary = "One site draws shapes, most of them of one kind",
         .parameter = "kinds of shape", .points = {4, 32}, .create = create_scene,
         .pass = plan_pass);
