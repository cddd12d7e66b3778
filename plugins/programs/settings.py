"""What the settings `languages` and `compilers` mean."""

from collections.abc import Iterator, Mapping

from grader import Language
from grader.provisional.kinds import Settings, language_named, languages
from grader.provisional.support import suggest


def allowed_languages(settings: Settings) -> list[Language]:
    return [*dict.fromkeys(filter(None, map(language_named, settings.languages or languages())))]


def as_configured(language: Language, settings: Settings) -> Language:
    """Apply the `compilers` setting. Raises ValueError if the language cannot take it."""
    for name, compiler in settings.compilers.items():
        if language_named(name) == language:
            if not language.configured:
                raise ValueError(f"{language.title} has no version or flags to choose")
            flags = compiler.flags.split() if isinstance(compiler.flags, str) else compiler.flags
            return language._replace(recipe=language.configured(str(compiler.version), flags))
    return language


def time_factor(language: Language, settings: Settings, paces: Mapping[str, float]) -> float:
    """The setting's factor comes on top of the one that a package's own solutions need."""
    factors = settings.languages if isinstance(settings.languages, dict) else {}
    chosen = {language_named(name): factor for name, factor in factors.items()}
    return chosen.get(language, 1) * paces.get(language.name, 1)


def faults_in(settings: Settings) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the keys that lead to each, and what is wrong."""
    for key in ("languages", "compilers"):
        for name in getattr(settings, key):
            if not language_named(name):
                advice = suggest(name, languages())
                yield (key, name), f"{key} names {name!r}, which is no installed language; {advice}"
    for name in settings.compilers:
        try:
            if language := language_named(name):
                as_configured(language, settings)
        except ValueError as error:
            yield ("compilers", name), str(error)
