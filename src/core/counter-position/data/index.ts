import ar from './ar.json';
import de from './de.json';
import en from './en.json';
import es from './es.json';
import fr from './fr.json';
import he from './he.json';
import hi from './hi.json';
import id from './id.json';
import it from './it.json';
import ja from './ja.json';
import ko from './ko.json';
import nl from './nl.json';
import pl from './pl.json';
import pt from './pt.json';
import ru from './ru.json';
import sv from './sv.json';
import th from './th.json';
import tr from './tr.json';
import uk from './uk.json';
import vi from './vi.json';
import zh from './zh.json';

const FULL = [en, de, es, fr, it, ja, ko, nl, pt, ru, zh];
const SHORT = [ar, he, hi, id, pl, sv, th, tr, uk, vi];

/** English comes first, and wins a tie. */
export const WORD_LISTS = [...FULL, ...SHORT];
