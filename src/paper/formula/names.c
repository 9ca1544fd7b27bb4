/* The names that TeX's fonts and Adobe's give their glyphs. Any other name is a gap: a font that
 * calls its plus sign "thorn" must not be believed. */
#include "ink.h"

#include <string.h>

/* Each entry is a space, the name, "=" and its TeX. */
static const struct {
    InkKind kind;
    const char *entries;
} meanings[] = {
    {INK_OPERAND,
     " zero=0 one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 period=. comma=,"
     " semicolon=; colon=: exclam=! question=? slash=/ backslash=\\backslash{} percent=\\% at=@"
     " numbersign=\\# ampersand=\\& dollar=\\$ underscore=\\_ hyphen=\\text{-} endash=– emdash=—"
     " quoteright=’ quoteleft=‘ quotedblleft=“ quotedblright=” quotesingle=' fi=fi fl=fl ff=ff"
     " ffi=ffi ffl=ffl dotlessi=ı dotlessj=ȷ alpha=α beta=β gamma=γ delta=δ epsilon=ε epsilon1=ϵ"
     " zeta=ζ eta=η theta=θ theta1=ϑ iota=ι kappa=κ lambda=λ mu=μ nu=ν xi=ξ omicron=ο pi=π pi1=ϖ"
     " omega1=ϖ rho=ρ rho1=ϱ sigma=σ sigma1=ς tau=τ upsilon=υ phi=ϕ phi1=φ chi=χ psi=ψ omega=ω"
     " Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Upsilon1=Υ Phi=Φ Psi=Ψ Omega=Ω"
     " partialdiff=∂ nabla=∇ gradient=∇ infinity=∞ prime=′ minute=′ lscript=ℓ weierstrass=℘"
     " planckover2pi=ℏ planckover2pi1=ℏ aleph=ℵ Rfractur=ℜ Rfraktur=ℜ Ifractur=ℑ Ifraktur=ℑ"
     " emptyset=∅ universal=∀ existential=∃ notexistential=∄ logicalnot=¬ latticetop=⊤ intercal=⊤"
     " perpendicular=⊥ dagger=† daggerdbl=‡ asteriskmath=* asterisk=* star=⋆ degree=° angle=∠"
     " triangle=△ triangleinv=▽ square=□ squaresolid=■ sharp=♯ flat=♭ natural=♮ ellipsis=…"
     " arrowup=↑ arrowdown=↓ section=§ complement=∁ lozenge=◊ therefore=∴ because=∵ "},
    {INK_BINARY,
     " plus=+ minus=− plusminus=± minusplus=∓ multiply=× divide=÷ periodcentered=· dotmath=·"
     " openbullet=∘ bullet=• diamondmath=⋄ circleplus=⊕ circleminus=⊖ circlemultiply=⊗"
     " circledivide=⊘ circledot=⊙ union=∪ intersection=∩ unionmulti=⊎ unionsq=⊔ intersectionsq=⊓"
     " logicaland=∧ logicalor=∨ integerdivide=∖ multicloseleft=⋉ multicloseright=⋊"
     " squaremultiply=⊠ squareplus=⊞ triangleleft=◁ triangleright=▷ "},
    {INK_RELATION,
     " equal== less=< greater=> lessequal=≤ greaterequal=≥ lessorequalslant=≤ greaterorequalslant=≥"
     " notequal=≠ nequal=≠ equivalence=≡ equivasymptotic=≍ similar=∼ similarequal=≃ approxequal=≈"
     " congruent=≅ proportional=∝ lessmuch=≪ greatermuch=≫ lessorsimilar=≲ greaterorsimilar=≳"
     " lessorapproxeql=⪅ greaterorapproxeql=⪆ lessdblequal=≦ greaterdblequal=≧ precedes=≺ follows=≻"
     " precedesequal=⪯ followsequal=⪰ precedesorcurly=≼ followsorcurly=≽ defines=≜ element=∈"
     " nelement=∉ notelement=∉ owner=∋ propersubset=⊂ propersuperset=⊃ reflexsubset=⊆ "
     "reflexsuperset=⊇"
     " subsetnoteql=⊊ subsetsqequal=⊑ supersetsqequal=⊒ turnstileleft=⊢ turnstileright=⊣"
     " satisfies=⊨ notbar=∤ arrowleft=← arrowright=→ arrowboth=↔ arrowdblleft=⇐ arrowdblright=⇒"
     " arrowdblboth=⇔ arrownortheast=↗ arrowsoutheast=↘ arrowrighttophalf=⇀ squiggleright=⇝"
     " harpoonrightleft=⇌ colonequal=\\coloneqq{} "},
    {INK_LARGE, " summation=∑ product=∏ coproduct=∐ integral=∫ contintegral=∮ "},
    {INK_OPEN, " parenleft=( bracketleft=[ braceleft=\\{ angbracketleft=⟨ angleleft=⟨ floorleft=⌊"
               " ceilingleft=⌈ llbracket=⟦ "},
    {INK_CLOSE, " parenright=) bracketright=] braceright=\\} angbracketright=⟩ angleright=⟩"
                " floorright=⌋ ceilingright=⌉ rrbracket=⟧ "},
    {INK_BAR, " bar=| vextendsingle=| bardbl=‖ vextenddouble=‖ "},
    {INK_RADICAL, " radical=√ radicalvertex=√ "},
    {INK_ACCENT,
     " circumflex=hat hatwide=hat hatwider=hat hatwidest=hat tilde=tilde tildewide=tilde"
     " tildewider=tilde tildewidest=tilde macron=bar dotaccent=dot dotacc=dot"
     " dieresis=ddot ddotacc=ddot caron=check breve=breve acute=acute grave=grave"
     " ring=mathring vector=vec vec=vec "},
    {INK_OVERLAY, " negationslash=\\not mapsto=↦ arrowhookleft=↪ braceex= "},
    {INK_BRACE_TIP, " bracehtipupleft=underbrace bracehtipdownleft=overbrace bracehtipupright="
                    " bracehtipdownright= "},
};

/* The endings of a sign's larger sizes, and of the pieces of the largest. */
static const char *const endings[] = {"",   "big", "Big", "bigg", "Bigg",   "tp",
                                      "bt", "ex",  "mid", "text", "display"};

/* The alphabet of a font's letters, by a part of its name; nullptr where they may be anything. */
static const char *const alphabets[][2] = {
    {"msbm", "mathbb"},       {"bbm", "mathbb"},           {"bbold", "mathbb"},
    {"dsrom", "mathbb"},      {"dsss", "mathbb"},          {"xsyb", "mathbb"},
    {"blackboard", "mathbb"}, {"eufm", "mathfrak"},        {"eufb", "mathfrak"},
    {"xmia", nullptr},        {"rsfs", "mathcal"},         {"eusm", "mathcal"},
    {"cmsy", "mathcal"},      {"cmbsy", "mathcal"},        {"mathsymbols", "mathcal"},
    {"xsy", "mathcal"},       {"xbsy", "mathcal"},         {"mtsy", "mathcal"},
    {"script", "mathcal"},    {"callig", "mathcal"},       {"symbol", nullptr},
    {"adv", nullptr},         {"mathematicalpi", nullptr}, {"greek", nullptr},
    {"extra", nullptr},       {"ding", nullptr},           {"sym", nullptr},
    {"mt2s", nullptr},
};

static void name_letter(FormulaReader *reader, Ink *ink, const char *font, const char *letter)
{
    /* What stands before a plus sign only marks the font as a subset. */
    g_autofree char *family = g_ascii_strdown(strchr(font, '+') ? strchr(font, '+') : font, -1);
    const char *alphabet = "";
    for (size_t i = 0; i < G_N_ELEMENTS(alphabets) && alphabet && !*alphabet; i++)
        alphabet = strstr(family, alphabets[i][0]) ? alphabets[i][1] : "";
    if (!alphabet)
        return;
    ink->kind = INK_OPERAND;
    ink->tex = *alphabet ? reader_keep(reader, "\\%s{%s}", alphabet, letter) : letter;
}

static bool name_sign(FormulaReader *reader, Ink *ink, const char *name, size_t length)
{
    g_autofree char *key = g_strdup_printf(" %.*s=", (int)length, name);
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++) {
        const char *entry = strstr(meanings[i].entries, key);
        if (!entry)
            continue;
        entry += strlen(key);
        ink->kind = meanings[i].kind;
        ink->tex = g_string_chunk_insert_len(reader->strings, entry, (gssize)strcspn(entry, " "));
        return true;
    }
    return false;
}

void ink_name(FormulaReader *reader, Ink *ink, const char *font, const char *name)
{
    /* A variant has its sign's name, then a full stop. */
    const size_t length = strcspn(name, ".");
    if (length == 1 && g_ascii_isalpha(*name)) {
        name_letter(reader, ink, font, reader_keep(reader, "%c", *name));
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const size_t ending = strlen(endings[i]);
        if (length <= ending || strncmp(name + length - ending, endings[i], ending) != 0 ||
            !name_sign(reader, ink, name, length - ending))
            continue;
        if (ink->kind == INK_BINARY && ending > 0)
            ink->kind = INK_LARGE;
        const bool hangs = ink->level - ink->top < AXIS_HEIGHT * ink->size;
        ink->is_centred = ending > 0 || ink->kind == INK_LARGE ||
                          (ink->kind >= INK_OPEN && ink->kind <= INK_RADICAL &&
                           (hangs || ink->bottom - ink->top > 1.15 * ink->size));
        if (ink->is_centred)
            ink->level = (ink->top + ink->bottom) / 2;
        if (ink->kind == INK_OPERAND && g_ascii_isdigit(*ink->tex))
            name_letter(reader, ink, strstr(font, "bb") || strstr(font, "dsrom") ? font : "",
                        ink->tex);
        return;
    }
}

/* Some fonts name each glyph after the letter whose code it has: a bracket is "period". */
bool ink_fits_name(const Ink *ink, const char *name)
{
    const double height = (ink->level - ink->top) / ink->size;
    if (g_str_equal(name, "period") || g_str_equal(name, "comma"))
        return height < 0.3;
    if (g_str_equal(name, "colon") || g_str_equal(name, "semicolon") || g_str_equal(name, "exclam"))
        return height > 0.3 && ink->right - ink->left < 0.4 * ink->size;
    return !g_ascii_isupper(name[0]) || name[1] || height > 0.5;
}
