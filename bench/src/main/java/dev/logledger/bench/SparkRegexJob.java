package dev.logledger.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.regexp_extract;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;

/** The Spark job that people write instead. It has our columns, but no rejects, and can only fake line numbers and offsets. */
public final class SparkRegexJob {
    private static final String LINE =
            "^(\\S+) \\S+ (\\S+) \\[([^]]+)] \"(\\S*) ?([^\"? ]*)\\??([^\" ]*) ?([^\"]*)\" (\\d+) (\\d+) \"([^\"]*)\" \"([^\"]*)\"";
    private static final List<String> GROUPS = List.of(
            "value",
            "ip",
            "user",
            "time",
            "method",
            "path",
            "query",
            "protocol",
            "status",
            "bytes",
            "referrer",
            "user_agent");

    private SparkRegexJob() {}

    /** Takes the log and the output folder. */
    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder()
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.maxConcurrentOutputFileWriters", 4)
                .getOrCreate();
        Column[] groups = IntStream.range(0, GROUPS.size())
                .mapToObj(group -> group == 0
                        ? col("value")
                        : regexp_extract(col("value"), LINE, group).as(GROUPS.get(group)))
                .toArray(Column[]::new);
        spark.read()
                .text(arguments[0])
                .select(groups)
                .where("status != ''")
                .selectExpr(
                        "*",
                        "date_format(to_timestamp(time, 'dd/MMM/yyyy:HH:mm:ss xx'), \"yyyy-MM-dd'T'HH:mm:ss'Z'\") AS timestamp")
                .selectExpr(
                        "ip",
                        "timestamp",
                        "method",
                        "path",
                        "bigint(status) AS status",
                        "bigint(bytes) AS bytes",
                        "user_agent",
                        "referrer",
                        "sha2(value, 256) AS raw_line_hash",
                        "query",
                        "protocol",
                        "string(NULL) AS host",
                        "user",
                        "bigint(NULL) AS nanos",
                        "double(NULL) AS duration_ms",
                        "string(NULL) AS level",
                        "string(NULL) AS message",
                        "bigint(NULL) AS was_json",
                        "string(NULL) AS fields",
                        "'combined' AS format",
                        "input_file_name() AS file",
                        "monotonically_increasing_id() AS line_no",
                        "1L AS line_count",
                        "input_file_block_start() AS byte_offset",
                        "left(timestamp, 10) AS day")
                .write()
                .partitionBy("day")
                .parquet(arguments[1]);
        spark.stop();
    }
}
