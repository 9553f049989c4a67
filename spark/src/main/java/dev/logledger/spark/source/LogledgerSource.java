package dev.logledger.spark.source;

import dev.logledger.spark.read.Schemas;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The data source behind {@code spark.read().format("logledger")}. */
public final class LogledgerSource implements TableProvider, DataSourceRegister {
    @Override
    public String shortName() {
        return "logledger";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return SourceOptions.of(options.asCaseSensitiveMap(), warning -> {}).rejects() ? Schemas.REJECTS : Schemas.LOGS;
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
        return new LogTable(options);
    }
}
