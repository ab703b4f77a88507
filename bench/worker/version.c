/* A job's identity: its workload's version, with its name or with a trace's contents. A user's
 * file has its contents for a version. */
#include "bench/worker/job.h"

/* What stands for version 1 of these families in stored runs and baselines. These are labels, and
 * are never worked out again. A family leaves this table when its version is raised. */
static const struct label {
    const char *text;
    const char *families[6];
} first_labels[] = {
    {"31dcf6a4e4b391f0e4f9ba5888985a824135fb74f1f0735bc9d08d65a42bd9df", {"category"}},
    {"956ae72772bfa988d138ac2e36949d4fe46439705b97e2e6d7905fdb65ed460c", {"classes"}},
    {"a5619f5f22390f04a4f1d3632a06a4450fbc3101ac6942648bfeff29a5ee94a6",
     {"cold", "resolver", "class-creation"}},
    {"66e908085236aebfe49d57b8317b7580ce150bedef0119ebee4597c728a3372d",
     {"responds-negative", "forward-fast", "forward-full"}},
    {"1b053727e4105e0c2f56e370f5ecd7402017c2d525b8e0b3320ad23b5d3db0c7",
     {"poly-cyclic", "poly-random"}},
    {"27bbca1e38db980f58b2349d8509124058c211b11a395888c25b67d309d2e6c8", {"depth", "methods"}},
    {"6108dc1a2181536e55cdb423b09067a55c8c74075fe4b64ed8fcd22835cf558c",
     {"monomorphic", "monomorphic-chain", "super", "class-method", "nil"}},
    {"f77e5a6c3d75b62b205837884cab41ab76404fd8a9eeab01ad9dcc4ee29b93b4", {"working-set", "zipf"}},
    {"67cd8f4ba3ef5d5e5eff16f3c940a48c501e2b4f1e66e37628493f1cb94d133b", {"swizzle"}},
    {"7561e6162b31e8f9fdcf6971a01f66ca1131f124e1878651033c80e791c7c372",
     {"threads", "threads-mutator"}},
    {"8f63ffa76c57704049f28b5c964907378af11a3afd2b210a08e1de90730b820f", {"trace"}},
};

static char *label_of(const struct workload *workload)
{
    for (size_t index = 0; workload->version == 1 && index < G_N_ELEMENTS(first_labels); index++)
        if (g_strv_contains(first_labels[index].families, workload->family))
            return g_strdup(first_labels[index].text);
    return g_strdup_printf("%u", workload->version);
}

char *job_hash(const struct job *job)
{
    const struct trial *trial = &job->trial;
    const char *file = trial->file ? file_digest(trial->file) : "";
    g_autofree char *name = *file
                                ? g_strdup_printf("%s %d %u", file, trial->is_cold, trial->pressure)
                                : g_strdup(job->name);
    const char *contents = job->module->workloads->contents;
    g_autofree char *label = contents ? g_strdup(contents) : label_of(job->workload);
    g_autofree char *text = g_strconcat(name, " ", label, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}
