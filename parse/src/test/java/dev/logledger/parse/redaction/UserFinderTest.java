package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import java.util.LinkedHashSet;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserFinderTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '~', textBlock = """
            level=info user=ann role=admin -> ann
            GET /a?x=1&Username=ann.lee&page=2 HTTP/1.1 -> ann.lee
            GET /a?user[name]=ann&session[login]=bob -> ann,bob
            GET /a?user=ann%20lee -> ann%20lee,ann lee
            {"remote_user":"Ann Lee","userId":42,"user_agent":"curl"} -> Ann Lee,42
            {"user": {"role":"admin","team":{"name":"ops"},"name":"ann","id":7},"name":"x"} -> ann,7
            {"user.name":"ann","users":["bob", "eve"]} -> ann,bob,eve
            {"log":"{\\"login\\":\\"ann\\"}"} -> ann
            {"user":"log"} -> log
            X-Forwarded-User: ann@example.com -> ann@example.com
            imap-login: Login: user=<ann>, method=PLAIN -> ann
            <user>ann</user> -> ann
            Goodbye, user José. -> José
            user o'brien's session ended -> o'brien
            Access denied for user 'ann'@'localhost' -> ann
            failed to authenticate user [ann] -> ann
            no user with id 42 -> 42
            user will logged in -> will
            user “ann” and user bob，ok -> ann,bob
            Invalid user service from 192.0.2.1 -> service
            Failed password for user from 192.0.2.1 port 22 -> user
            Failed password for invalid user ann from 192.0.2.1 port 22 ssh2 -> ann
            Accepted publickey for ann from 192.0.2.1 port 22 ssh2 -> ann
            Too many authentication failures for root [preauth] -> root
            session opened for user root(uid=0) by ann(uid=1000) -> root,ann
            logname=ann uid=0 ruser=bob rhost=  user=root -> ann,bob,root
            sudo:      ann : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/ls -> ann,root
            su[7]: Successful su for root by ann -> root,ann
            su: (to root) ann on pts/0 -> root,ann
            GET /users/ann/profile /api/user/42.json -> ann,42
            user CORP\\ann logged in -> CORP\\ann,ann
            user CORP\\tom logged in -> CORP\\tom,tom,CORP
            user ann:login ok -> ann:login,ann
            {"user":{"profile":{"team":{"name":"ops"},"name":"ann"},"boss":{"name":"bob"},"id":7}} -> ann,7
            {"users":[42],"user":43,"system":"billing"} -> 42,43
            {'user': u'ann'} -> ann
            """)
    void findsNames(String line, String names) {
        assertThat(String.join(",", namesIn(line))).isEqualTo(names);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user not found",
                "User logged in",
                "user connected from 192.0.2.1",
                "invalid user input",
                "the user will be deleted",
                "No more user authentication methods available.",
                "check pass; user unknown",
                "Invalid user  from 192.0.2.1",
                "user count=5 user_count=5 user_agent=curl User-Agent: curl",
                "{\"user\":null,\"is_user\":1,\"last_login\":\"monday\",\"user_role\":\"admin\"}",
                "{\"msg\":\"no user=\",\"max\":1}",
                "user= role=admin",
                "user 12:30:42 cpu user=0.25",
                "host login: ROOT LOGIN ON tty1",
                "GET /users/login /users/ /superusers/ann /user/settings",
                "waiting for ann",
                "{\"users\":42,\"active_users\":42} users=42 groups=3",
                "\"cpu\":{\"user\":42,\"system\":3} {\"idle\":3,\"user\":42} user=42 sys=3",
                "\"GET /admin?type=user HTTP/1.1\" role=user GET /x",
                "com.e.UnknownUser: Connection pool exhausted",
                "user",
                "user=\"",
                "user:{\"name\":"
            })
    void passesOverKeysRolesTimesAndWords(String line) {
        assertThat(namesIn(line)).isEmpty();
    }

    private static Set<String> namesIn(String line) {
        Set<String> names = new LinkedHashSet<>();
        Layers.forEach(
                Bytes.of(line),
                text -> UserFinder.find(text, (from, to) -> names.add(new String(text.bytes, from, to - from, UTF_8))));
        return names;
    }
}
