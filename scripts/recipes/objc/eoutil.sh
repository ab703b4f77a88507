#!/bin/bash
# eoutil, of an object-relational mapper, turns a model into SQL. It opens no database.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/../recipe.bash"

entities=300
command_words=(eoutil dump shop.eomodeld -dest script -schemaCreate tables primaryKeyConstraints
    foreignKeyConstraints)

make_inputs() {
    mkdir shop.eomodeld
    awk -v count="${1:-$entities}" 'BEGIN {
        split("integer:NSNumber varchar:NSString real:NSNumber blob:NSData", types)
        model = "shop.eomodeld/index.eomodeld"
        print "{ EOModelVersion = \"2.1\"; adaptorName = SQLite3; entities = (" >model
        for (entity = 0; entity < count; entity++) {
            printf "{ name = Table%d; className = EOGenericRecord; },\n", entity >model
            file = "shop.eomodeld/Table" entity ".plist"
            printf "{ name = Table%d; externalName = TABLE_%d; className = EOGenericRecord;\n", \
                entity, entity >file
            print "primaryKeyAttributes = (field0); attributes = (" >file
            for (field = 0; field < 5 + entity % 9; field++) {
                split(types[field < 2 ? 1 : (entity + field) % 4 + 1], type, ":")
                printf "{ name = field%d; columnName = FIELD_%d; allowsNull = %s;\n", \
                    field, field, field % 3 ? "Y" : "N" >file
                printf "externalType = %s; valueClassName = %s; },\n", type[1], type[2] >file
            }
            printf "); relationships = ({ name = parent; destination = Table%d;\n", \
                entity * 7 % count >file
            print "isToMany = N; joinSemantic = EOInnerJoin;" >file
            print "joins = ({ sourceAttribute = field1; destinationAttribute = field0; }); }); }" >file
            close(file)
        }
        print "); }" >model
    }'
}

# The order of the statements follows the addresses of objects.
digest_output() {
    sort
}

describe_origin() {
    echo "eoutil writing the SQL for a model of $entities entities ($(package_version gnustep-dl2))"
}

dispatch "$@"
