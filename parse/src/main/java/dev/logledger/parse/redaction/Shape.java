package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A secret that is known by how it, or the phrase before it, starts.
 *
 * @param name the name of {@code --redact} that asks for it
 * @param openings what the text starts with, after a character that is no letter or digit; three bytes or more each
 * @param rest what follows an opening. Its group is the secret; without a group the secret is all, from the opening on.
 *     A pattern reads only a bounded stretch before it fails, so that a line full of openings takes linear time.
 * @param confirms tests the secret for what a pattern cannot tell
 */
record Shape(String name, List<String> openings, Pattern rest, Predicate<String> confirms) {
    /** The words of a URL's slug may be long too, as in {@code sk-hynix-HighBandwidthMemory3}. */
    private static final String NO_WORDS = "(?![A-Z]?[a-z]{2,20}+(?:[A-Z][a-z]{2,20}+){0,7}+\\d{0,4}+(?![A-Za-z0-9]))";

    /** A random text has a digit or a capital near its start, which a name such as {@code npm_config_cache} lacks. */
    private static final String RANDOM =
            "(?=(?:[\\w-]{0,40}?[_-]" + NO_WORDS + ")?[A-Za-z0-9]{16})(?=[\\w-]{0,40}?[0-9A-Z])[\\w-]++";

    /** After a prefix that starts no word, a token may have dashes anywhere, and further parts after a dot. */
    private static final String URL_SAFE = "(?=[\\w.-]{0,40}?[0-9A-Z])(?=[\\w.-]{16})[\\w-]++(?:[.=]++[\\w-]++)*+=*+";

    private static final String BASE64 = "(?=[\\w+/]{0,40}?[0-9A-Z])[\\w+/=-]{32,}+";

    private static final Pattern LOGIN = Pattern.compile("[\\w.@+\\\\|=$-]*+:[^\\x00-\\x1f]*+");
    private static final String SQL_STRING = "'((?:[^'\\n]|''){1,256}+)(?:'|$)";

    /**
     * A value in single or double quotes, or a word with a letter and a digit, so that "the password is wrong" stays. The end of
     * a JSON string around the sentence stays too.
     */
    private static final String STATED_VALUE = "(?:\\\\{0,3}+['\"])?+("
            + "(?<=')(?:(?!\\\\{0,3}+(?:'|\"[,}\\]]))[^\\n]){1,256}+"
            + "|(?<=\")(?![,:}\\]\\s])(?:(?!\\\\{0,3}+\")[^\\n]){1,256}+"
            + "|(?<= )(?=[^\\s\"]{0,64}?\\d)(?=[^\\s\"]{0,64}?[A-Za-z])[^\\s'\"\\\\,;]{5,256}+)";

    private static final String SHELL_WORD = "([^\\s'\"\\\\]++)";
    private static final String ARGUMENTS = "(?: [^|;&\\n]{0,200}?)? ";

    private static final String ESCAPED_CRLF = "\\\\{1,8}+r\\\\{1,8}+n";
    private static final String END_OF_STRING = "(?:\\\\{1,8}+n)?\\\\{0,8}+\"(?:[,}\\]\\s]|$)";

    /** A protocol's command ends with its line, or with the string that it stands in. */
    private static final String IN_COMMAND = "(?:(?!" + ESCAPED_CRLF + "|" + END_OF_STRING + ")[^\\r\\n])";

    /**
     * FTP and POP3 send {@code PASS word}. Test runners print the same, so it counts only after a prompt or before an escaped CRLF.
     * The CRLF of an earlier command, which only an unescaped layer has, serves as a prompt.
     */
    private static final String AFTER_PROMPT = "(?<=(?:(?:>|<-|[Cc]ommand:|\\bC:|[Ss]en[dt]:)[ \\t]|(?:^|[-\\s\"])>"
            + "|(?:[Cc]ommand|cmd)(?:\": ?|=)\"|Client \"[^\"]{1,64}\", \"|\\r\\n)PASS) ";

    private static final String PEM_BODY =
            "[A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[\\w+/=\\s:,]|\\\\++[nr/]|-(?!--))++)";

    /** The prefixes are those by which the issuers of tokens make them known to scanners such as gitleaks. */
    static final List<Shape> ALL = List.of(
            token("eyJ", "(?:hbGci|0eXAi|raWQi|[\\w-]{8,200}+(?=\\.))[\\w-]*+(?:\\.{1,2}[\\w-]++){0,4}+"),
            token(
                    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- glcbt- glffct- glft- glimt- glagent- gloas-"
                            + " glsoat- GR1348941 glsa_ pypi-AgE dckr_pat_ sk-proj- sk-svcacct- sk-admin- sk-ant- sk_live_"
                            + " sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_ sq0atp- sq0csp- shpat_ shpss_ shpca_ shppa_"
                            + " xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxe.xox dop_v1_ doo_v1_ dor_v1_ dp.pt. hvs. hvb. ya29."
                            + " GOCSPX- lin_api_ PMAK- NRAK- NRII- HRKU- sntryu_ pscale_tkn_ pscale_pw_ pscale_oauth_ xkeysib-"
                            + " fo1_ sha256~ atlasv1. ATATT3 AGE-SECRET-KEY-1",
                    URL_SAFE),
            token("sk- hf_ api_org_ npm_ rubygems_ xapp- pul- pplx- ntn_ squ_ sqp_ sqa_ sgp_", RANDOM),
            token("glc_ eyJrIjoi sntrys_ ops_eyJ fm1a_ fm1r_ fm2_ ABSK bedrock-api-key- ZXlKaGJHY2lP", BASE64),
            token("xoxo-", "\\d{1,16}+-\\d{1,16}+-\\d{1,16}+-\\w++"),
            token("AIza", "[\\w-]{35,}+"),
            token("AKCp cmVmd EAAA EAAC EAAM", "(?=[\\w-]{0,40}?[g-z])[\\w-]{56,}+"),
            token("AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}(?![A-Za-z0-9])"),
            token("A3T", "[A-Z0-9]{17}(?![A-Za-z0-9])"),
            token("LTAI", "[A-Za-z0-9]{20}(?![A-Za-z0-9])"),
            token("SG. dt0c01.", "[\\w-]{20,24}+\\.[\\w-]{20,}+"),
            token("dapi key-", "[0-9a-f]{32}(?:-\\d)?(?![A-Za-z0-9])"),
            token(
                    "hooks.slack.com/ discord.com/api/ discordapp.com/api/ webhook.office.com/",
                    "(?:services|workflows|triggers|webhooks|webhookb2)/([\\w/@-]++)"),
            token("api.telegram.org/", "(?:file/)?bot(\\d{1,16}+:[\\w-]++)"),
            token(
                    "Bearer bearer BEARER",
                    " ((?=[\\w.~+/=-]{0,20}?[0-9]|[\\w.~+/=-]{20}|[a-z]{0,20}+[A-Z][A-Za-z]{7})[\\w.~+/=|-]++)"),
            basicCredentials(Names.TOKEN),
            basicCredentials(Names.PASSWORD),
            token("-----BEGIN", PEM_BODY),
            password("-----BEGIN", PEM_BODY),
            password("IDENTIFIED identified", "(?i)(?: WITH \\S{1,40})? (?:BY|AS) (?:PASSWORD )?" + SQL_STRING),
            password("IDENTIFIED", " BY (?!PASSWORD |RANDOM )(?:\\\\?\")?([\\w#$!@%^*+-]++)"),
            password("PASSWORD password", "(?: E?|\\()" + SQL_STRING),
            password("password Password PASSWORD passphrase", " (?:is|was|set to|changed to):? " + STATED_VALUE),
            password("curl", ARGUMENTS + "(?:-u|--user) ?['\"]?[^\\s:]{0,64}:" + SHELL_WORD),
            password("mysql mysqldump mysqladmin mariadb", ARGUMENTS + "-p'?" + SHELL_WORD),
            password("redis-cli", ARGUMENTS + "-a '?" + SHELL_WORD),
            password("docker podman", " login" + ARGUMENTS + "-p '?" + SHELL_WORD),
            password(
                    "sqlplus expdp impdp",
                    "(?: -\\w{1,16}+){0,8}+ [\\w$#]{1,128}+/(?![\\w/-]{1,128}+\\.sql)([^\\s'\"\\\\@;]++)"),
            password("PASS", AFTER_PROMPT + "(?=\\S)(" + IN_COMMAND + "++)"),
            password("PASS", "(?<=['\"]PASS) (" + IN_COMMAND + "{1,256}+)" + ESCAPED_CRLF),
            password("sshpass", " -p ?'?" + SHELL_WORD));

    private static Shape basicCredentials(String name) {
        return new Shape(
                name,
                List.of("Basic ", "basic ", "BASIC "),
                Pattern.compile("([A-Za-z0-9+/]{6,}+={0,2})"),
                Shape::encodesLogin);
    }

    /** A word, as in "Basic authentication", does not decode to {@code user:password}. The text may be cut anywhere. */
    private static boolean encodesLogin(String base64) {
        String digits = base64.replace("=", "");
        byte[] decoded =
                Base64.getDecoder().decode(digits.substring(0, digits.length() - (digits.length() % 4 == 1 ? 1 : 0)));
        return LOGIN.matcher(new String(decoded, ISO_8859_1)).matches();
    }

    private static Shape token(String openings, String rest) {
        return new Shape(Names.TOKEN, Stream.of(openings.split(" ")).toList(), Pattern.compile(rest), secret -> true);
    }

    private static Shape password(String openings, String rest) {
        return new Shape(
                Names.PASSWORD, Stream.of(openings.split(" ")).toList(), Pattern.compile(rest), secret -> true);
    }
}
