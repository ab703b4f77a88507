/* From back ends' names to built workers. What each one offers comes from its own --describe. */
#include "bench/protocol.h"
#include "cli/base/child.h"
#include "cli/base/command.h"
#include "cli/measure/measure.h"

static const struct backend floor_backend = {WORKER_FLOOR, WORKER_FLOOR, NULL, ROLE_FLOOR};

char *subject_target(const struct subject *subject)
{
    return g_strdup_printf("build/%s" WORKER_FILE_FORMAT, subject->counted ? "counted/" : "",
                           subject->backend->target, subject->path, subject->link);
}

void subjects_build(const GPtrArray *subjects)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_extend(waiting, (GPtrArray *)subjects, NULL, NULL);
    while (waiting->len) {
        const struct subject *first = waiting->pdata[0];
        g_autoptr(GPtrArray) goals = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        g_ptr_array_add(goals, g_strdup(first->counted ? "FLAVOR=counted" : "FLAVOR="));
        for (guint index = waiting->len; index-- > 0;) {
            const struct subject *subject = waiting->pdata[index];
            if (subject->counted == first->counted && g_str_equal(subject->root, first->root))
                g_ptr_array_add(goals, subject_target(g_ptr_array_steal_index(waiting, index)));
        }
        tree_build(first->root, (const char *const *)goals->pdata);
    }
}

/* The subject whose worker speaks for a back end. */
static struct subject *spokesman(const char *root, const struct backend *backend, const char *link)
{
    const struct subject subject = {
        .label = backend->name,
        .root = root,
        .backend = backend,
        .path = backend->role == ROLE_FLOOR ? WORKER_FLOOR_PATH : "lookup",
        .link = link,
    };
    return g_memdup2(&subject, sizeof subject);
}

static const json_t *describe(const struct subject *subject, bool built)
{
    static json_t *kept;
    if (!kept)
        kept = json_object();
    g_autofree char *target = subject_target(subject);
    g_autofree char *program = g_build_filename(subject->root, target, NULL);
    json_t *description = json_object_get(kept, program);
    if (description)
        return description;

    if (!built)
        tree_build(subject->root, WORDS("FLAVOR=", target));
    g_autofree char *output = NULL;
    const int status =
        child_run(&(struct child){.arguments = WORDS(program, "--describe"), .output = &output});
    description = json_loads(output, 0, NULL);
    if (status != 0 || !description)
        fail(STATUS_FINDING, "the worker of %s does not start: %s --describe ended with status %d",
             subject->label, program, status);
    const json_int_t protocol = json_integer_value(json_object_get(description, "protocol"));
    if (protocol != WORKER_PROTOCOL)
        fail(STATUS_BAD_INPUT, "%s speaks protocol %d, and this sendlab speaks %d", program,
             (int)protocol, WORKER_PROTOCOL);
    json_object_set_new_nocheck(kept, program, description);
    return description;
}

json_t *subject_library(const struct subject *subject)
{
    return json_object_get(json_object_get(describe(subject, true), "subject"), "library");
}

const json_t *description_of(const char *root, const struct backend *backend, const char *link)
{
    g_autofree struct subject *subject = spokesman(root, backend, link);
    return describe(subject, false);
}

const json_t *catalogue_of(const char *root)
{
    return description_of(root, &floor_backend, "shared");
}

bool catalogue_is_built(const char *root)
{
    g_autofree struct subject *subject = spokesman(root, &floor_backend, "shared");
    g_autofree char *target = subject_target(subject);
    g_autofree char *program = g_build_filename(root, target, NULL);
    return g_file_test(program, G_FILE_TEST_EXISTS);
}

int best_cpu(const char *root)
{
    return (int)json_integer_value(
        json_object_get(json_object_get(catalogue_of(root), "machine"), "cpu"));
}

static const json_t *peer_entry(const char *root, const char *name)
{
    return json_named(json_object_get(catalogue_of(root), "peers"), name);
}

const char *peer_absence(const char *root, const char *name)
{
    const json_t *peer = peer_entry(root, name);
    if (!peer)
        return "this tree has no adapter for it";
    return json_string_value(json_object_get(peer, "absent"));
}

static bool in_group(const struct backend *backend, const char *group)
{
    const bool all = g_str_equal(group, "all");
    const bool usual = all || g_str_equal(group, "usual");
    switch (backend->role) {
    case ROLE_CORE:
        return usual || g_str_equal(group, "core");
    case ROLE_TWIN:
        return all || g_str_equal(group, "twins");
    case ROLE_VARIANT:
        return all || g_str_equal(group, "variants");
    case ROLE_PEER:
        return (usual || g_str_equal(group, "peers")) &&
               !peer_absence(workspace_root(), backend->name);
    default:
        return false;
    }
}

static void add_backend(GPtrArray *chosen, const struct backend *backend)
{
    for (guint index = 0; index < chosen->len; index++) {
        const struct backend *other = chosen->pdata[index];
        if (other->name == backend->name && other->target == backend->target &&
            backend->role != ROLE_USER)
            return;
        if (other->name == backend->name)
            fail(STATUS_BAD_INPUT, "two back ends are named '%s'; rename the file", other->name);
    }
    g_ptr_array_add(chosen, (void *)backend);
}

GPtrArray *backends_choose(const GPtrArray *names)
{
    g_autoptr(GPtrArray) shipped = backends_in_tree(tree_root());
    GPtrArray *chosen = g_ptr_array_new();
    add_backend(chosen, shipped->pdata[0]); /* The floor. */
    for (guint index = 0; index < names->len; index++) {
        const char *name = names->pdata[index];
        if (!g_strv_contains(WORDS("usual", "core", "twins", "variants", "peers", "all"), name)) {
            add_backend(chosen, backend_find(name));
            continue;
        }
        for (guint place = 0; place < shipped->len; place++)
            if (in_group(shipped->pdata[place], name))
                add_backend(chosen, shipped->pdata[place]);
    }
    return chosen;
}

static bool wanted(const GPtrArray *paths, const char *path)
{
    return !paths || g_ptr_array_find_with_equal_func((GPtrArray *)paths, path, g_str_equal, NULL);
}

static void add_paths(GPtrArray *subjects, struct subject subject, const GPtrArray *paths)
{
    const json_t *facts = json_object_get(describe(&subject, true), "subject");
    const json_t *own_paths = json_object_get(facts, "paths");
    const bool assembly = json_is_true(json_object_get(facts, "assembly"));
    const bool site_cache = json_array_size(own_paths) == 1;
    subject.summary = json_text(facts, "summary");
    for (size_t index = 0; index < json_array_size(own_paths); index++) {
        subject.path = g_intern_string(json_string_value(json_array_get(own_paths, index)));
        /* A probe that is compiled into a site is C, unless it is a site cache's own. */
        subject.probe =
            assembly && (site_cache || !g_str_equal(subject.path, "inline")) ? "assembly" : "C";
        if (subject.backend->role == ROLE_FLOOR)
            subject.probe = "";
        if (subject.backend->role == ROLE_FLOOR || wanted(paths, subject.path))
            g_ptr_array_add(subjects, g_memdup2(&subject, sizeof subject));
    }
}

static void add_peer(GPtrArray *subjects, const char *root, const struct backend *peer,
                     const GPtrArray *paths)
{
    if (peer_absence(root, peer->name))
        fail(STATUS_BAD_INPUT, "the peer %s is absent: %s", peer->name,
             peer_absence(root, peer->name));
    const json_t *entry = peer_entry(root, peer->name);
    const struct subject subject = {.label = peer->name,
                                    .root = root,
                                    .backend = peer,
                                    .path = json_text(entry, "path"),
                                    .link = "shared",
                                    .probe = "",
                                    .summary = json_text(entry, "summary")};
    if (wanted(paths, subject.path))
        g_ptr_array_add(subjects, g_memdup2(&subject, sizeof subject));
}

GPtrArray *subjects_choose(const char *root, const GPtrArray *backends, const GPtrArray *paths,
                           const char *link)
{
    g_autoptr(GPtrArray) spokesmen = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(spokesmen, spokesman(root, &floor_backend, link));
    for (guint index = 0; index < backends->len; index++)
        if (((const struct backend *)backends->pdata[index])->source)
            g_ptr_array_add(spokesmen, spokesman(root, backends->pdata[index], link));
    subjects_build(spokesmen);

    GPtrArray *subjects = g_ptr_array_new();
    for (guint index = 0; index < spokesmen->len; index++)
        add_paths(subjects, *(const struct subject *)spokesmen->pdata[index], paths);
    for (guint index = 0; index < backends->len; index++)
        if (((const struct backend *)backends->pdata[index])->role == ROLE_PEER)
            add_peer(subjects, root, backends->pdata[index], paths);
    subjects_build(subjects);
    return subjects;
}
