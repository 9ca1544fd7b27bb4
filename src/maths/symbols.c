#include "symbols.h"

#include "refdesk/base/text.h"

#include <string.h>

static const MathsSymbol operands[] = {{"alpha", "α"},
                                       {"beta", "β"},
                                       {"gamma", "γ"},
                                       {"delta", "δ"},
                                       {"epsilon", "ϵ"},
                                       {"varepsilon", "ε"},
                                       {"zeta", "ζ"},
                                       {"eta", "η"},
                                       {"theta", "θ"},
                                       {"vartheta", "ϑ"},
                                       {"iota", "ι"},
                                       {"kappa", "κ"},
                                       {"varkappa", "ϰ"},
                                       {"lambda", "λ"},
                                       {"mu", "μ"},
                                       {"nu", "ν"},
                                       {"xi", "ξ"},
                                       {"pi", "π"},
                                       {"varpi", "ϖ"},
                                       {"rho", "ρ"},
                                       {"varrho", "ϱ"},
                                       {"sigma", "σ"},
                                       {"varsigma", "ς"},
                                       {"tau", "τ"},
                                       {"upsilon", "υ"},
                                       {"phi", "ϕ"},
                                       {"varphi", "φ"},
                                       {"chi", "χ"},
                                       {"psi", "ψ"},
                                       {"omega", "ω"},
                                       {"Gamma", "Γ"},
                                       {"Delta", "Δ"},
                                       {"Theta", "Θ"},
                                       {"Lambda", "Λ"},
                                       {"Xi", "Ξ"},
                                       {"Pi", "Π"},
                                       {"Sigma", "Σ"},
                                       {"Upsilon", "Υ"},
                                       {"Phi", "Φ"},
                                       {"Psi", "Ψ"},
                                       {"Omega", "Ω"},
                                       {"infty", "∞"},
                                       {"ell", "ℓ"},
                                       {"hbar", "ℏ"},
                                       {"aleph", "ℵ"},
                                       {"wp", "℘"},
                                       {"Re", "ℜ"},
                                       {"Im", "ℑ"},
                                       {"imath", "ı"},
                                       {"jmath", "ȷ"},
                                       {"emptyset", "∅"},
                                       {"varnothing", "∅"},
                                       {"top", "⊤"},
                                       {"intercal", "⊤"},
                                       {"bot", "⊥"},
                                       {"prime", "′"},
                                       {"dagger", "†"},
                                       {"dag", "†"},
                                       {"ddagger", "‡"},
                                       {"angle", "∠"},
                                       {"triangle", "△"},
                                       {"square", "□"},
                                       {"Box", "□"},
                                       {"blacksquare", "■"},
                                       {"qed", "∎"},
                                       {"checkmark", "✓"},
                                       {"sharp", "♯"},
                                       {"flat", "♭"},
                                       {"degree", "°"},
                                       {"ldots", "…"},
                                       {"dots", "…"},
                                       {"dotsc", "…"},
                                       {"cdots", "⋯"},
                                       {"dotsb", "⋯"},
                                       {"vdots", "⋮"},
                                       {"ddots", "⋱"},
                                       {"uparrow", "↑"},
                                       {"downarrow", "↓"},
                                       {"ast", "*"},
                                       {"star", "⋆"},
                                       {"vert", "|"},
                                       {"Vert", "‖"},
                                       {"|", "‖"},
                                       {"backslash", "\\"},
                                       {"S", "§"},
                                       {"%", "%"},
                                       {"$", "$"},
                                       {"#", "#"},
                                       {"&", "&"},
                                       {"_", "_"},
                                       {}};

static const MathsSymbol prefixes[] = {{"partial", "∂"},
                                       {"nabla", "∇"},
                                       {"gradient", "∇"},
                                       {"laplacian", "∇²"},
                                       {"differential", "d"},
                                       {"forall", "∀"},
                                       {"exists", "∃"},
                                       {"nexists", "∄"},
                                       {"neg", "¬"},
                                       {"lnot", "¬"},
                                       {}};

static const MathsSymbol functions[] = {{"arccos", "arccos"},
                                        {"arcsin", "arcsin"},
                                        {"arctan", "arctan"},
                                        {"arg", "arg"},
                                        {"argmax", "argmax"},
                                        {"argmin", "argmin"},
                                        {"cos", "cos"},
                                        {"cosh", "cosh"},
                                        {"cot", "cot"},
                                        {"coth", "coth"},
                                        {"csc", "csc"},
                                        {"deg", "deg"},
                                        {"det", "det"},
                                        {"dim", "dim"},
                                        {"exp", "exp"},
                                        {"gcd", "gcd"},
                                        {"hom", "hom"},
                                        {"inf", "inf"},
                                        {"ker", "ker"},
                                        {"lg", "lg"},
                                        {"lim", "lim"},
                                        {"liminf", "liminf"},
                                        {"limsup", "limsup"},
                                        {"ln", "ln"},
                                        {"log", "log"},
                                        {"max", "max"},
                                        {"min", "min"},
                                        {"Pr", "Pr"},
                                        {"sec", "sec"},
                                        {"sin", "sin"},
                                        {"sinh", "sinh"},
                                        {"sup", "sup"},
                                        {"tan", "tan"},
                                        {"tanh", "tanh"},
                                        {"tr", "tr"},
                                        {"Tr", "Tr"},
                                        {}};

static const MathsSymbol large_operators[] = {
    {"sum", "∑"},      {"prod", "∏"},     {"coprod", "∐"},    {"int", "∫"},      {"iint", "∬"},
    {"iiint", "∭"},    {"oint", "∮"},     {"bigcup", "⋃"},    {"bigcap", "⋂"},   {"bigvee", "⋁"},
    {"bigwedge", "⋀"}, {"bigoplus", "⨁"}, {"bigotimes", "⨂"}, {"bigsqcup", "⨆"}, {}};

static const MathsSymbol binaries[] = {{"pm", "±"},       {"mp", "∓"},      {"times", "×"},
                                       {"div", "÷"},      {"cdot", "·"},    {"circ", "∘"},
                                       {"bullet", "•"},   {"diamond", "⋄"}, {"cup", "∪"},
                                       {"cap", "∩"},      {"sqcup", "⊔"},   {"uplus", "⊎"},
                                       {"setminus", "∖"}, {"wedge", "∧"},   {"land", "∧"},
                                       {"vee", "∨"},      {"lor", "∨"},     {"oplus", "⊕"},
                                       {"ominus", "⊖"},   {"otimes", "⊗"},  {"odot", "⊙"},
                                       {"oslash", "⊘"},   {"ltimes", "⋉"},  {"rtimes", "⋊"},
                                       {"bmod", "mod"},   {"mod", "mod"},   {}};

static const MathsSymbol relations[] = {{"le", "≤"},
                                        {"leq", "≤"},
                                        {"leqslant", "≤"},
                                        {"ge", "≥"},
                                        {"geq", "≥"},
                                        {"geqslant", "≥"},
                                        {"lt", "<"},
                                        {"gt", ">"},
                                        {"ne", "≠"},
                                        {"neq", "≠"},
                                        {"ll", "≪"},
                                        {"gg", "≫"},
                                        {"approx", "≈"},
                                        {"sim", "∼"},
                                        {"simeq", "≃"},
                                        {"cong", "≅"},
                                        {"equiv", "≡"},
                                        {"asymp", "≍"},
                                        {"propto", "∝"},
                                        {"doteq", "≐"},
                                        {"triangleq", "≜"},
                                        {"coloneqq", ":="},
                                        {"lesssim", "≲"},
                                        {"gtrsim", "≳"},
                                        {"lessapprox", "⪅"},
                                        {"gtrapprox", "⪆"},
                                        {"prec", "≺"},
                                        {"succ", "≻"},
                                        {"preceq", "⪯"},
                                        {"succeq", "⪰"},
                                        {"in", "∈"},
                                        {"notin", "∉"},
                                        {"ni", "∋"},
                                        {"subset", "⊂"},
                                        {"supset", "⊃"},
                                        {"subseteq", "⊆"},
                                        {"supseteq", "⊇"},
                                        {"subsetneq", "⊊"},
                                        {"sqsubseteq", "⊑"},
                                        {"mid", "|"},
                                        {"nmid", "∤"},
                                        {"parallel", "∥"},
                                        {"perp", "⊥"},
                                        {"vdash", "⊢"},
                                        {"models", "⊨"},
                                        {"to", "→"},
                                        {"rightarrow", "→"},
                                        {"longrightarrow", "→"},
                                        {"gets", "←"},
                                        {"leftarrow", "←"},
                                        {"longleftarrow", "←"},
                                        {"leftrightarrow", "↔"},
                                        {"Rightarrow", "⇒"},
                                        {"Longrightarrow", "⇒"},
                                        {"implies", "⇒"},
                                        {"Leftarrow", "⇐"},
                                        {"Leftrightarrow", "⇔"},
                                        {"Longleftrightarrow", "⇔"},
                                        {"iff", "⇔"},
                                        {"mapsto", "↦"},
                                        {"longmapsto", "↦"},
                                        {"hookrightarrow", "↪"},
                                        {"rightharpoonup", "⇀"},
                                        {"rightleftharpoons", "⇌"},
                                        {"nearrow", "↗"},
                                        {"searrow", "↘"},
                                        {}};

static const MathsSymbol openings[] = {
    {"{", "{"},     {"lbrace", "{"},    {"lbrack", "["}, {"langle", "⟨"}, {"lfloor", "⌊"},
    {"lceil", "⌈"}, {"llbracket", "⟦"}, {"lvert", "|"},  {"lVert", "‖"},  {}};

static const MathsSymbol closings[] = {
    {"}", "}"},     {"rbrace", "}"},    {"rbrack", "]"}, {"rangle", "⟩"}, {"rfloor", "⌋"},
    {"rceil", "⌉"}, {"rrbracket", "⟧"}, {"rvert", "|"},  {"rVert", "‖"},  {}};

static const MathsSymbol spaces[] = {{",", ""},
                                     {":", ""},
                                     {";", ""},
                                     {">", ""},
                                     {"quad", ""},
                                     {"qquad", ""},
                                     {"enspace", ""},
                                     {"thinspace", ""},
                                     {"space", ""},
                                     {"hfill", ""},
                                     {" ", ""},
                                     {"\n", ""},
                                     {}};

static const MathsSymbol delimiters[] = {
    {"left", "l"},  {"right", "r"}, {"middle", ""}, {"big", ""},    {"bigl", "l"},  {"bigr", "r"},
    {"bigm", ""},   {"Big", ""},    {"Bigl", "l"},  {"Bigr", "r"},  {"Bigm", ""},   {"bigg", ""},
    {"biggl", "l"}, {"biggr", "r"}, {"Bigg", ""},   {"Biggl", "l"}, {"Biggr", "r"}, {}};

static const MathsSymbol discarded[] = {{"!", ""},
                                        {"/", ""},
                                        {"displaystyle", ""},
                                        {"textstyle", ""},
                                        {"scriptstyle", ""},
                                        {"scriptscriptstyle", ""},
                                        {"limits", ""},
                                        {"nolimits", ""},
                                        {"nonumber", ""},
                                        {"notag", ""},
                                        {"hline", ""},
                                        {"allowbreak", ""},
                                        {"nobreak", ""},
                                        {"relax", ""},
                                        {"boldmath", ""},
                                        {"tiny", ""},
                                        {"scriptsize", ""},
                                        {"footnotesize", ""},
                                        {"small", ""},
                                        {"normalsize", ""},
                                        {"large", ""},
                                        {"mathop", ""},
                                        {"mathrel", ""},
                                        {"mathbin", ""},
                                        {"mathord", ""},
                                        {"mathopen", ""},
                                        {"mathclose", ""},
                                        {"ensuremath", ""},
                                        {"boxed", ""},
                                        {"smash", ""},
                                        {"mathclap", ""},
                                        {"label", "x"},
                                        {"color", "x"},
                                        {"textcolor", "x"},
                                        {"phantom", "x"},
                                        {"hphantom", "x"},
                                        {"vphantom", "x"},
                                        {"hspace", "x"},
                                        {"vspace", "x"},
                                        {"pgfsys@color@gray@stroke", "x"},
                                        {"pgfsys@color@gray@fill", "x"},
                                        {"definecolor", "xxx"},
                                        {}};

static const MathsSymbol fonts[] = {
    {"mathbf", "p"},     {"mathit", "p"},     {"mathsf", "p"},   {"mathtt", "p"},
    {"mathnormal", "p"}, {"boldsymbol", "p"}, {"bm", "p"},       {"pmb", "p"},
    {"mathrm", "r"},     {"text", "t"},       {"textrm", "t"},   {"textbf", "t"},
    {"textit", "t"},     {"textsf", "t"},     {"texttt", "t"},   {"textsc", "t"},
    {"textup", "t"},     {"textnormal", "t"}, {"emph", "t"},     {"mbox", "t"},
    {"hbox", "t"},       {"mathbb", "b"},     {"mathbbm", "b"},  {"mathds", "b"},
    {"mathcal", "s"},    {"mathscr", "s"},    {"mathfrak", "f"}, {}};

static const MathsSymbol switches[] = {{"bf", "p"}, {"it", "p"},  {"sf", "p"},
                                       {"tt", "p"}, {"em", "p"},  {"sc", "p"},
                                       {"rm", "r"}, {"cal", "s"}, {}};

static const MathsSymbol accents[] = {{"hat", "\u0302"},
                                      {"widehat", "\u0302"},
                                      {"tilde", "\u0303"},
                                      {"widetilde", "\u0303"},
                                      {"bar", "\u0304"},
                                      {"overline", "\u0304"},
                                      {"dot", "\u0307"},
                                      {"ddot", "\u0308"},
                                      {"acute", "\u0301"},
                                      {"grave", "\u0300"},
                                      {"breve", "\u0306"},
                                      {"check", "\u030C"},
                                      {"mathring", "\u030A"},
                                      {"vec", "\u20D7"},
                                      {"overrightarrow", "\u20D7"},
                                      {"underline", "\u0332"},
                                      {"dddot", "\u20DB"},
                                      {"overleftarrow", "\u20D6"},
                                      {}};

static const MathsSymbol text_accents[] = {
    {"`", "\u0300"}, {"'", "\u0301"}, {"^", "\u0302"},  {"~", "\u0303"}, {"=", "\u0304"},
    {"u", "\u0306"}, {".", "\u0307"}, {"\"", "\u0308"}, {"r", "\u030A"}, {"H", "\u030B"},
    {"v", "\u030C"}, {"d", "\u0323"}, {"c", "\u0327"},  {"k", "\u0328"}, {}};

static const MathsSymbol text_letters[] = {
    {"ss", "ß"}, {"o", "ø"},  {"O", "Ø"},  {"l", "ł"},  {"L", "Ł"}, {"ae", "æ"}, {"AE", "Æ"},
    {"oe", "œ"}, {"OE", "Œ"}, {"aa", "å"}, {"AA", "Å"}, {"i", "ı"}, {"j", "ȷ"},  {}};

static const MathsSymbol patterns[] = {
    {"ket", "|#⟩"},       {"bra", "⟨#|"},       {"braket", "⟨#⟩"},          {"abs", "|#|"},
    {"norm", "‖#‖"},      {"binom", "C(#, #)"}, {"tbinom", "C(#, #)"},      {"dbinom", "C(#, #)"},
    {"pmod", " (mod #)"}, {"tag", " (#)"},      {"xrightarrow", " -(#)→ "}, {}};

static const MathsSymbol fractions[] = {{"frac", ""},  {"tfrac", ""},    {"dfrac", ""},
                                        {"cfrac", ""}, {"nicefrac", ""}, {}};

static const struct {
    MathsKind kind;
    const MathsSymbol *symbols;
} families[] = {
    {MATHS_OPERAND, operands},
    {MATHS_PREFIX, prefixes},
    {MATHS_FUNCTION, functions},
    {MATHS_LARGE, large_operators},
    {MATHS_BINARY, binaries},
    {MATHS_RELATION, relations},
    {MATHS_OPEN, openings},
    {MATHS_CLOSE, closings},
    {MATHS_SPACE, spaces},
    {MATHS_DELIMITER, delimiters},
    {MATHS_DISCARD, discarded},
    {MATHS_FONT, fonts},
    {MATHS_SWITCH, switches},
    {MATHS_ACCENT, accents},
    {MATHS_TEXT_ACCENT, text_accents},
    {MATHS_TEXT_LETTER, text_letters},
    {MATHS_PATTERN, patterns},
    {MATHS_FRACTION, fractions},
    {MATHS_PUNCTUATION, (const MathsSymbol[]){{"colon", ": "}, {}}},
    {MATHS_OPERATOR_NAME, (const MathsSymbol[]){{"operatorname", ""}, {}}},
    {MATHS_STACK,
     (const MathsSymbol[]){{"overset", "^"}, {"stackrel", "^"}, {"underset", "_"}, {}}},
    {MATHS_ROOT, (const MathsSymbol[]){{"sqrt", ""}, {}}},
    {MATHS_NOT, (const MathsSymbol[]){{"not", ""}, {}}},
    {MATHS_NUMBER, (const MathsSymbol[]){{"penalty", ""}, {"char", "code"}, {}}},
    {MATHS_ROW, (const MathsSymbol[]){{"\\", ""}, {"cr", ""}, {}}},
    {MATHS_BRACE, (const MathsSymbol[]){{"overbrace", "^"}, {"underbrace", "_"}, {}}},
    {MATHS_INFIX, (const MathsSymbol[]){{"over", "frac"}, {"choose", "binom"}, {}}},
    {MATHS_ENVIRONMENT, (const MathsSymbol[]){{"begin", ""}, {"substack", "rows"}, {}}},
};

const MathsSymbol *maths_symbol(const char *name, size_t length, MathsKind *kind)
{
    for (size_t i = 0; length > 0 && i < G_N_ELEMENTS(families); i++) {
        for (const MathsSymbol *symbol = families[i].symbols; symbol->name; symbol++) {
            if (symbol->name[0] == name[0] && strlen(symbol->name) == length &&
                memcmp(symbol->name, name, length) == 0) {
                *kind = families[i].kind;
                return symbol;
            }
        }
    }
    return nullptr;
}

const MathsSymbol *maths_symbol_shown_as(const char *text, MathsKind *kind)
{
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        if (*kind ? families[i].kind != *kind : families[i].kind > MATHS_PUNCTUATION)
            continue;
        for (const MathsSymbol *symbol = families[i].symbols; symbol->name; symbol++) {
            if (*symbol->text == *text && g_str_equal(symbol->text, text)) {
                *kind = families[i].kind;
                return symbol;
            }
        }
    }
    return nullptr;
}

MathsKind maths_character_kind(gunichar character)
{
    char text[8] = "";
    g_unichar_to_utf8(character, text);
    MathsKind kind = MATHS_NOTHING;
    if (character >= 0x80 && maths_symbol_shown_as(text, &kind))
        return kind;
    if (g_utf8_strchr("+-−", -1, character))
        return MATHS_BINARY;
    if (g_utf8_strchr("=<>", -1, character))
        return MATHS_RELATION;
    if (character == '(' || character == '[')
        return MATHS_OPEN;
    if (character == ')' || character == ']')
        return MATHS_CLOSE;
    return g_utf8_strchr(",;:/", -1, character) ? MATHS_PUNCTUATION : MATHS_OPERAND;
}

/* The character of `to` that stands where `character` does in `from`, or 0. */
static gunichar translate(gunichar character, const char *from, const char *to)
{
    const char *found = g_utf8_strchr(from, -1, character);
    if (!found)
        return 0;
    return g_utf8_get_char(g_utf8_offset_to_pointer(to, g_utf8_pointer_to_offset(from, found)));
}

gunichar maths_letter(gunichar letter, MathsFont font)
{
    /* Letters that Unicode had earlier leave holes in its mathematical alphabets. */
    static const struct {
        MathsFont font;
        gunichar capital_a;
        const char *holes;
        const char *earlier;
    } alphabets[] = {
        {FONT_BLACKBOARD, 0x1D538, "CHNPQRZ1", "ℂℍℕℙℚℝℤ𝟙"},
        {FONT_SCRIPT, 0x1D49C, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"},
        {FONT_FRAKTUR, 0x1D504, "CHIRZ", "ℭℌℑℜℨ"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(alphabets); i++) {
        if (alphabets[i].font != font)
            continue;
        const gunichar earlier = translate(letter, alphabets[i].holes, alphabets[i].earlier);
        if (earlier)
            return earlier;
        if (letter >= 'A' && letter <= 'Z')
            return alphabets[i].capital_a + (letter - 'A');
        if (letter >= 'a' && letter <= 'z')
            return alphabets[i].capital_a + 26 + (letter - 'a');
    }
    return letter;
}

static const char *const raised[] = {"0123456789+-−=()abcdefghijklmnoprstuvwxyzT⊤′*†∘",
                                     "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ′*†°"};
static const char *const lowered[] = {"0123456789+-−=()aehijklmnoprstuvx,",
                                      "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,"};

char maths_script_position(gunichar character)
{
    return g_utf8_strchr(raised[1], -1, character)    ? '^'
           : g_utf8_strchr(lowered[1], -1, character) ? '_'
                                                      : 0;
}

bool maths_append_script(GString *out, const char *text, char position)
{
    const char *const *alphabet = position == '^' ? raised : lowered;
    const size_t start = out->len;
    for (; *text; text = text_next(text)) {
        const gunichar small = translate(g_utf8_get_char(text), alphabet[0], alphabet[1]);
        if (!small) {
            g_string_truncate(out, start);
            return false;
        }
        g_string_append_unichar(out, small);
    }
    return true;
}
