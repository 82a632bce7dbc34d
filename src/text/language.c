#include "text/language.h"

#include <libstemmer.h>
#include <string.h>

/* Function words only: a word that names a topic in any field stays. They are written as case
 * folding leaves them, so German has no sharp s. */

static const char english[] =
    "a an the this that these those some any each every both either neither all such no not nor "
    "other another own same few many much more most several i me my we us our ours you your yours "
    "he him his she her hers it its they them their theirs myself yourself himself herself itself "
    "ourselves themselves who whom whose which what when where why how whether am is are was were "
    "be been being have has had having do does did doing can cannot could may might must shall "
    "should will would and or but if because as than so while although though unless until since "
    "however therefore thus hence of in on at by for with without within from to into onto upon "
    "about above below over under between among through throughout during before after against "
    "across along toward towards via per up down out off here there then also too very only just "
    "again once yet etc e.g i.e it's that's i'm i've we've we're you're they're isn't aren't "
    "wasn't weren't don't doesn't didn't can't won't ";

static const char chinese[] =
    "的 地 得 了 着 过 之 所 吗 呢 吧 啊 是 有 在 和 与 及 以及 或 或者 而 而且 并 并且 但 但是 "
    "因为 所以 因此 如果 虽然 从 到 对 对于 关于 由 由于 为 为了 以 于 把 被 将 向 给 通过 根据 "
    "基于 我 你 他 她 它 我们 你们 他们 她们 它们 这 那 这个 那个 这些 那些 这样 这种 其 其中 该 "
    "此 各 每 什么 怎么 一个 一种 一些 个 等 也 都 就 还 又 很 更 最 不 没有 已 已经 会 能 可以 "
    "要 中 上 下 著 過 嗎 與 並 並且 因為 雖然 從 對 對於 關於 由於 為 為了 於 將 給 通過 根據 "
    "基於 我們 你們 他們 這 這個 那個 這些 該 什麼 一個 一種 個 還 沒有 已經 會 ";

static const char japanese[] =
    "の に は を が と で も へ や か から まで より など て た だ な し です ます ある いる する "
    "なる ない れる られる こと もの ため よう これ それ あれ この その あの また および しかし "
    "そして について における による として ";

static const char french[] =
    "le la les un une des du de au aux ce cet cette ces mon ma mes ton ta tes son sa ses notre nos "
    "votre vos leur leurs je tu il elle on nous vous ils elles me te se lui y en qui que quoi dont "
    "où et ou mais donc ni car si comme à dans par pour sur sous avec sans entre vers chez ne pas "
    "plus très aussi tout tous toute toutes même est sont était être été a ont avait avoir ";

static const char german[] =
    "der die das den dem des ein eine einer eines einem einen kein keine dieser diese dieses "
    "diesem diesen ich du er sie es wir ihr ihre sich sein seine man wer was wie wo und oder aber "
    "denn dass weil wenn ob als an am auf aus bei beim durch für gegen in im ins mit nach ohne "
    "über um unter von vom vor zu zum zur zwischen ist sind war waren hat haben hatte wird werden "
    "wurde wurden kann können nicht auch nur noch schon sehr so da dann ";

static const char spanish[] =
    "el la los las lo un una unos unas al del este esta estos estas ese esa eso esto mi tu su sus "
    "yo tú él ella ellos ellas nosotros me te se nos le les que qué quien cual cuando donde como y "
    "e o u ni pero si porque a con de desde en entre hacia hasta para por según sin sobre es son "
    "era fue ser está están ha han hay no más muy ya también todo todos otro otra ";

static const char portuguese[] =
    "o a os as um uma uns umas ao aos à às do da dos das no na nos nas pelo pela pelos pelas este "
    "esta esse essa isto isso seu sua seus suas meu minha eu tu ele ela nós eles elas me te se lhe "
    "que quem qual quando onde como e ou nem mas porque com de desde em entre até para por sem "
    "sobre é são era foi ser está estão tem têm há não mais muito já também ";

static const char italian[] =
    "il lo la i gli le un uno una del dello della dei degli delle al allo alla ai agli alle dal "
    "dalla dai nel nello nella nei nelle sul sulla sui questo questa questi queste quello quella "
    "suo sua loro io tu lui lei noi voi mi ti si ci ne che chi cui quando dove come e ed o ma se "
    "perché di a ad da in con su per tra fra è sono era essere ha hanno non più molto anche ";

static const char dutch[] =
    "de het een deze die dit dat ik je jij hij zij ze wij we hun haar zijn zich men wie wat waar "
    "hoe en of maar want omdat als dan aan bij door in met naar om onder op over te tot tussen uit "
    "van voor zonder is was waren heeft hebben had wordt worden werd kan zal niet geen ook nog al "
    "er zo ";

static const char russian[] =
    "и а но или если что чтобы как когда где чем в во на с со к ко по о об от до из за для при про "
    "у без над под между через я ты он она оно мы вы они его ее её их ему им себя свой этот эта "
    "это эти этого тот та то те который которая которые все весь быть был была было были есть не "
    "ни нет да же ли бы так также уже еще ещё только очень ";

/* Texts in scripts that have no stemmer borrow their Latin words mostly from English. English
 * is the default, so it also drops the stop words of scripts that it cannot be confused with. */
static const tw_language described[] = {
    {"catalan", "catalan", {NULL}, true},
    {"chinese", "english", {chinese, english}, false},
    {"dutch", "dutch", {dutch}, false},
    {"english", "english", {english, chinese, japanese}, false},
    {"french", "french", {french}, true},
    {"german", "german", {german}, false},
    {"italian", "italian", {italian}, true},
    {"japanese", "english", {japanese, english}, false},
    {"korean", "english", {english}, false},
    {"portuguese", "portuguese", {portuguese}, false},
    {"russian", "russian", {russian}, false},
    {"spanish", "spanish", {spanish}, false},
    {"thai", "english", {english}, false},
    {"none", NULL, {NULL}, false},
};

static const tw_language *find_described(const char *name) {
    for (size_t i = 0; i < TW_LENGTH(described); i++) {
        if (strcmp(described[i].name, name) == 0) {
            return &described[i];
        }
    }
    return NULL;
}

static tw_status unknown_language(tw_context *context, const char *name) {
    tw_explain(context, "unknown language '%s'; choose one of:", name);
    for (size_t i = 0; i < TW_LENGTH(described); i++) {
        tw_explain(context, "%s %s", context->message, described[i].name);
    }
    for (const char **stemmer = sb_stemmer_list(); *stemmer; stemmer++) {
        if (!find_described(*stemmer)) {
            tw_explain(context, "%s %s", context->message, *stemmer);
        }
    }
    return TW_BAD_ARGUMENT;
}

tw_status tw_language_find(tw_context *context, const char *name, tw_language *language) {
    const tw_language *found = find_described(name);
    if (found) {
        *language = *found;
        return TW_OK;
    }
    for (const char **stemmer = sb_stemmer_list(); *stemmer; stemmer++) {
        if (strcmp(*stemmer, name) == 0) {
            *language = (tw_language){.name = *stemmer, .stemmer = *stemmer};
            return TW_OK;
        }
    }
    return unknown_language(context, name);
}
