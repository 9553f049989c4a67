package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;

/** Finds the content of the XML elements that a name covers, as in {@code <wsse:Password Type="text">x</wsse:Password>}. */
final class XmlElements {
    private static final int LONGEST_NAME = 128;
    private static final byte[] CDATA = Bytes.of("<![CDATA[");
    private static final byte[] CDATA_END = Bytes.of("]]>");

    private final Names names;

    XmlElements(Names names) {
        this.names = names;
    }

    /** Finds the content of the element whose name starts here, and returns where to go on. */
    int findAt(int name, Layer text, Findings findings) {
        int nameEnd = name;
        while (nameEnd - name < LONGEST_NAME
                && (ValueText.isWordPart(text.at(nameEnd)) || ":.-".indexOf(text.at(nameEnd)) >= 0)) {
            nameEnd++;
        }
        if ((text.at(nameEnd) != '>' && text.at(nameEnd) != ' ') || !names.mayCover(text, name, nameEnd)) {
            return nameEnd;
        }
        int next = Bytes.indexOf(text.bytes, nameEnd, text.to, '<');
        int start = Bytes.indexOf(text.bytes, nameEnd, next, '>') + 1;
        if (start > next || text.at(start - 2) == '/') {
            return nameEnd;
        }
        List<String> covering = names.covering(text, name, nameEnd, start, Names.Place.ASSIGNMENT);
        if (covering.isEmpty()) {
            return nameEnd;
        }
        if (Bytes.startsWith(text.bytes, start, text.to, CDATA)) {
            int end = Bytes.indexOf(text.bytes, start, text.to, CDATA_END);
            findings.add(text, start + CDATA.length, end, covering);
            return end;
        }
        // Without an end tag the element is a placeholder, as in "expected <token> here", unless the line is cut in it.
        if (text.at(next + 1) == '/'
                || (next == text.to && Bytes.indexOfAny(text.bytes, start, next, ' ', '"', '\n') == next)) {
            findings.add(text, start, next, covering);
        }
        return nameEnd;
    }
}
