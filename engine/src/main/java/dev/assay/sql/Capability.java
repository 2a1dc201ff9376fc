package dev.assay.sql;

/** What some warehouses do and others do not. */
public enum Capability {
    /** A relation's name has a database before its schema. */
    DATABASES,
    /** A temporary table lies in a schema, like any other. */
    TEMPORARIES_IN_SCHEMAS,
    /** A relation that gets a new name with no schema moves to the session's schema. */
    RENAME_MOVES,
    /** A session has a tag, which a node may set. */
    QUERY_TAGS,
    /** The incremental strategy {@code insert_overwrite}. */
    INSERT_OVERWRITE,
    /** A table is cloned without copying its rows. */
    CLONES,
    DYNAMIC_TABLES,
    MATERIALIZED_VIEWS,
    /** The config {@code indexes}. */
    INDEXES,
    /** The warehouse runs Python models itself. */
    PYTHON_MODELS,
    /** A source may name files in {@code external_location}, and a model may be {@code external}. */
    EXTERNAL_FILES,
    /** A user's function is a macro, whose parameters have no types. */
    MACRO_FUNCTIONS,
    /** Text that is longer than its column's type allows is refused. */
    ENFORCED_LENGTHS,
    /** The warehouse itself refuses rows that break a key or a CHECK. */
    ENFORCED_KEYS,

    /** A foreign key restricts what can be done to the table that it refers to. */
    BINDING_REFERENCES,
    /** Dropping or replacing a table drops the views on it. */
    BOUND_VIEWS,
    /** Text is converted wherever a number or a moment is wanted, and only text can be given to TRY_CAST. */
    COERCED_TEXT,
    /** Every exact number is of one type, whatever it is called. */
    ONE_EXACT_TYPE,
    /** Floats of 32 and of 64 bits are different types to a contract. */
    DISTINCT_FLOATS,
    /** A value of the JSON type has a SQL type of its own, so text in it is a string and not JSON to be read. */
    TYPED_VARIANTS
}
