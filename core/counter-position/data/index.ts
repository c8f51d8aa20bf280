import de from './de.json';
import en from './en.json';
import es from './es.json';
import fr from './fr.json';
import it from './it.json';
import ja from './ja.json';
import ko from './ko.json';
import nl from './nl.json';
import pt from './pt.json';
import ru from './ru.json';
import zh from './zh.json';

/** English comes first, and wins a tie. */
export const WORD_LISTS = [en, de, es, fr, it, ja, ko, nl, pt, ru, zh];
