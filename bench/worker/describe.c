/* --describe: the catalogue of protocol.h. */
#include "bench/worker/modes.h"

#include "bench/worker/protocol.h"
#include "bench/worker/topology.h"

/* A peer's library does not know its release, so whoever installs it may note that in a file. */
static json_t *describe_library(const char *path)
{
    if (!path)
        return json_null();
    g_autofree char *note = g_strconcat(path, "/../../VERSION", NULL);
    g_autofree char *note_path = g_canonicalize_filename(note, "/");
    g_autofree char *version = NULL;
    if (!g_file_get_contents(note_path, &version, NULL, NULL))
        version = g_path_get_basename(path);
    g_strdelimit(g_strstrip(version), "\r\n", '\0');
    g_autofree char *valid_version = g_utf8_make_valid(version, -1);
    g_autofree char *file = g_filename_display_basename(path);
    const char *hash = file_digest(path);
    return json_pack("{ss ss ss?}", "file", file, "version", valid_version, "sha256",
                     *hash ? hash : NULL);
}

static json_t *describe_subject(const struct module *module)
{
    struct sendlab_description about = {.summary = module->adapter->summary};
    json_t *paths = json_array();
    if (module->describe) {
        about = *module->describe();
        about.inline_only &= !identity.is_peer;
        if (!about.inline_only)
            json_array_append_new(paths, json_string("lookup"));
        if (!about.inline_only && about.assembly)
            json_array_append_new(paths, json_string("send"));
        if (!module->read_patching && !identity.is_peer)
            json_array_append_new(paths, json_string("inline"));
    } else {
        const char *path = !loaded_library(module) ? WORKER_FLOOR_PATH
                           : module->sends         ? "send"
                                                   : "lookup";
        json_array_append_new(paths, json_string(path));
    }

    json_t *parameters = json_array();
    for (size_t index = 0; index < about.parameter_count; index++) {
        const struct sendlab_parameter *parameter = &about.parameters[index];
        json_array_append_new(parameters, json_pack("{ss ss ss ss sI}", "name", parameter->name,
                                                    "summary", parameter->summary, "choices",
                                                    parameter->choices, "default", parameter->usual,
                                                    "value", (json_int_t)parameter->value));
    }
    return json_pack("{ss ss so sb sb sb sI so so}", "name", identity.name, "summary",
                     about.summary, "paths", paths, "assembly", about.assembly, "patches",
                     module->read_patching != NULL, "reads_ancestors",
                     about.reach == SENDLAB_ANCESTORS, "cell_bytes", (json_int_t)about.cell_bytes,
                     "library", describe_library(loaded_library(module)), "parameters", parameters);
}

static json_t *text_or(const char *text, const char *otherwise)
{
    g_autofree char *valid = g_utf8_make_valid(text && *text ? text : otherwise, -1);
    return json_string(valid);
}

/* Why a user's file cannot be used, or NULL. */
static const char *fault_of(const struct workload_list *list)
{
    for (const struct workload *const *each = list->first; each < list->end; each++) {
        const struct workload *workload = *each;
        if (!workload->family || !workload->create || !workload->pass)
            return "each WORKLOAD needs .family, .create and .pass";
        if (!g_str_is_ascii(workload->family) ||
            !g_regex_match_simple("^\\w[\\w-]*\\z", workload->family, G_REGEX_RAW, 0))
            return "a .family is a word of ASCII letters, digits, - and _";
        if (!workload->parameter != !workload->points[0])
            return "a curve needs both .parameter and .points, which are above 0";
        for (size_t index = 1; index < WORKLOAD_MOST_POINTS; index++)
            if (workload->points[index] && !workload->points[index - 1])
                return "a curve's .points are above 0";
        if (workload->whole || workload->select)
            return ".whole and .select are for traces";
    }
    return list->first == list->end ? "it has no WORKLOAD(...)" : NULL;
}

static json_t *describe_workloads(const struct module *module)
{
    json_t *list = json_array();
    g_autoptr(GPtrArray) jobs = job_list(module);
    for (guint index = 0; index < jobs->len; index++) {
        const struct job *job = jobs->pdata[index];
        const struct workload *workload = job->workload;
        const uint32_t value = job->trial.value;
        g_autofree char *hash = job_hash(job);
        json_array_append_new(
            list,
            json_pack("{ss ss so so so so so sb ss}", "name", job->name, "family", workload->family,
                      "kind", text_or(workload->kind, workload->family), "parameter",
                      workload->parameter ? text_or(workload->parameter, "") : json_null(), "value",
                      value ? json_integer(value) : json_null(), "summary",
                      text_or(workload->summary, ""), "favours", text_or(workload->favours, ""),
                      "default", workload->default_point == MAX(value, 1), "hash", hash));
    }
    return list;
}

static void count_nothing(const struct counter_group *group, void *unused)
{
    (void)unused;
    counter_group_start(group);
    counter_group_stop(group);
}

/* On a hybrid CPU each kind of core has events of its own, so this asks the one that measures. */
static json_t *describe_counters(void)
{
    pin_worker();
    json_t *list = json_array();
    for (const struct named_counter *named = named_counters; named->name; named++) {
        struct counter counter = {.name = named->name};
        counters_measure(&counter, 1, topology_cpu(0), count_nothing, NULL);
        json_array_append_new(list,
                              json_pack("{ss ss sb ss?}", "name", named->name, "summary",
                                        named->summary, "default", named->usual, "unavailable",
                                        counter.state == COUNTER_COUNTED ? NULL : counter.reason));
    }
    return list;
}

int describe(const char *workloads)
{
    const struct module *module = load_module(0, workloads);
    if (workloads) {
        const char *fault = fault_of(module->workloads);
        print_json(stdout, fault ? json_pack("{ss}", "error", fault)
                                 : json_pack("{so}", "workloads", describe_workloads(module)));
        return 0;
    }
    choose_cpu(TOPOLOGY_BEST_CPU);
    print_json(stdout, json_pack("{si si sb sb so so so so s{ss ss}}", "protocol", WORKER_PROTOCOL,
                                 "replay", (int)module->replay->version, "stretches", true, "files",
                                 true, "subject", describe_subject(module), "workloads",
                                 describe_workloads(module), "counters", describe_counters(),
                                 "machine", topology_describe(), "build", "compiler",
                                 identity.compiler, "flags", identity.flags));
    return 0;
}
