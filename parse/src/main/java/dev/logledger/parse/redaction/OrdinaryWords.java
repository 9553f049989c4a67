package dev.logledger.parse.redaction;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the English words that follow "user", as in "user not found" or {@code /users/login}, from people's names. */
final class OrdinaryWords {
    private static final Set<String> WHOLE_WORDS = wordsOf("""
            a about after against already also an and are as at be because been before but by cannot can't could
            currently did didn't does doesn't during for from gave got had has hasn't have if in into is isn't it
            just left made me might must never new no none not now of on only or out over per sent should since so
            still successfully than that the then this to under unknown until via was wasn't went were when where
            which while who whose with without won't would all any current self invalid illegal valid active inactive
            idle online offline successful ok info notice warn debug err data bought chose paid ran took wrote
            """);

    /** These count with the endings of English verbs and nouns too. */
    private static final Set<String> STEMS = wordsOf("""
            abort accept access account action activity add address agent allow api approve attempt auth
            authenticate avatar ban block cache call cancel change check click close complete config confirm connect
            consent context count create credential dashboard database define delete deny detail directory disable
            disconnect download edit email enable end enter entry error event exceed exist exit expire export fail
            failure fetch file find finish follow forgot found group handler history id import index input insert
            interface invite join key lack limit list load lock log login logoff logon logout lookup manager map
            match message miss mode model name namespace need object open order page password permission policy
            preference press process profile provide purchase query quit quota receive record refresh register
            reject remove request require reset retrieve return role save search select send service session set
            setting sign sign_in sign_out sign_up signin signout signup slice space start state status stop store
            submit subscribe succeed success supply suspend switch sync table time timeout token try type unlock
            unsubscribe update upload use verify view visit want
            """);

    private static final Pattern NO_NAME_ENDS_SO = Pattern.compile("[a-z]{3,}(?:ations?|ated|ating|i[sz]ed|ified)");
    private static final List<String> ENDINGS = List.of("", "s", "es", "ed", "ing", "ies", "ied");

    /** These are names too: "user will logged in", but "user will be deleted". */
    private static final Set<String> MODAL_VERBS = Set.of("will", "may", "can");

    private static final Pattern STARTS_WITH_INFINITIVE = Pattern.compile(
            "(?i) (?!(?:\\w{3,}ed|\\w*[^s\\W]s|from|by|on|at|in|to|for|with|port|not found)\\b)[a-z]+\\b(?![=:]).*");

    private OrdinaryWords() {}

    /** @param following the text after the word */
    static boolean includes(String word, String following) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (MODAL_VERBS.contains(lower)) {
            return STARTS_WITH_INFINITIVE.matcher(following).matches();
        }
        return WHOLE_WORDS.contains(lower)
                || ENDINGS.stream().anyMatch(ending -> isStemWith(ending, lower))
                || NO_NAME_ENDS_SO.matcher(lower).matches();
    }

    /** An ending may change its stem: "tried", "saved", "logged". */
    private static boolean isStemWith(String ending, String word) {
        if (!word.endsWith(ending) || word.length() < ending.length() + 2) {
            return false;
        }
        String stem = word.substring(0, word.length() - ending.length());
        int last = stem.length() - 1;
        if (ending.startsWith("ie")) {
            return STEMS.contains(stem + "y");
        }
        return STEMS.contains(stem)
                || (ending.length() > 1
                        && (STEMS.contains(stem + "e")
                                || (stem.charAt(last) == stem.charAt(last - 1)
                                        && STEMS.contains(stem.substring(0, last)))));
    }

    private static Set<String> wordsOf(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
