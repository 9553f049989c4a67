package dev.logledger.explorer.http;

import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Answers a refused or failed request with a plain sentence. */
final class ErrorResponse {
    private ErrorResponse() {}

    /** Returns true, which tells the server that the request is handled. */
    static boolean send(int status, String sentence, Response response, Callback callback) {
        response.setStatus(status);
        response.getHeaders().remove(HttpHeader.CONTENT_DISPOSITION);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
        Content.Sink.write(response, true, sentence + "\n", callback);
        return true;
    }
}
