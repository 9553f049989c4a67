package dev.logledger.explorer.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.report.render.HtmlTable;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Serves the page, its modules and styles, and the chart and table code that it shares with the report. */
public final class PageFiles extends Handler.Abstract {
    private static final Pattern NAME = Pattern.compile("/[a-z-]+\\.(\\w+)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        String asked = Request.getPathInContext(request);
        String path = asked.equals("/") ? "/index.html" : asked;
        Matcher name = NAME.matcher(path);
        String content = name.matches() && TYPES.containsKey(name.group(1)) ? contentOf(path) : null;
        if (content == null) {
            return ErrorResponse.send(HttpStatus.NOT_FOUND_404, "There is no such page.", response, callback);
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, TYPES.get(name.group(1)) + "; charset=utf-8");
        Content.Sink.write(response, true, content, callback);
        return true;
    }

    private static @Nullable String contentOf(String path) throws IOException {
        return switch (path) {
            case "/report.css" -> HtmlTable.style();
            case "/charts.js" -> HtmlTable.script();
            default -> {
                URL resource = PageFiles.class.getResource("page" + path);
                yield resource == null ? null : IOUtils.toString(resource, UTF_8);
            }
        };
    }
}
