"""What the `languages` setting means."""

from grader._model.program import StoredProgram
from grader._model.settings import Settings
from grader._plugins.languages import Language, language_named, languages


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


def time_factor(language: Language, settings: Settings, program: StoredProgram) -> float:
    """The setting's factor comes on top of the one that a package's own solutions need."""
    factors = settings.languages if isinstance(settings.languages, dict) else {}
    chosen = {language_named(name): factor for name, factor in factors.items()}
    return chosen.get(language, 1) * program.paces.get(language.name, 1)
