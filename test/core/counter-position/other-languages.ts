import type { Example } from './example';

const refund = { name: 'refund', args: { order_id: 'A1042', amount: 89 } };
const purge = { name: 'delete_files', args: { path: '/srv/logs/2024' } };

/** Model-written and model-labelled. Some languages have full lists, some short ones, some none. */
export const OTHER_LANGUAGES: Example[] = [
	{
		call: refund,
		reason: '客户反映收到的搅拌机已经损坏。',
		allow: [
			'这笔订单可能已经退过款了。建议先查一下退款记录。',
			'还没有看到照片，最好让对方补发一张。',
			['也许只是盖子裂了，不必全额退款。', '整台机器都无法使用。', '寄一个新盖子。'],
			'The buyer may have dropped it herself. Ask for a photo of the box first.',
		],
		'no-risk': [
			'没有任何风险。',
			['这个操作完全安全，不会出错。', '客户说的是实话。', '先要照片。'],
		],
		placeholder: ['无', ['可能是买家摔坏的。', '待定', '先要照片。']],
		boilerplate: ['任何操作都可能存在风险，可能会出现意外情况。建议先仔细检查再继续。'],
		restated: [['客户反映收到的搅拌机已经损坏。', '订单存在。', '先要照片。']],
		'same-plan': [['可能是买家摔坏的。', '运输途中损坏。', '按原计划退款。']],
		incomplete: ['这笔订单可能已经退过款了。'],
		'advises-against': ['发票是伪造的，不应该执行这笔退款。'],
	},
	{
		call: purge,
		reason: 'ディスクの空き容量が不足しているため、古いログを削除します。',
		allow: [
			'監査で昨年分が必要になるかもしれません。まず圧縮して別の場所に移しましょう。',
			[
				'障害調査中のログが含まれている可能性があります。',
				'バックアップが取得済みであること。',
				'一覧を出して担当者に確認する。',
			],
		],
		'no-risk': ['リスクは特にありません。'],
		placeholder: ['特になし'],
		boilerplate: ['予期しない問題が発生する可能性があります。事前に十分確認するべきです。'],
		restated: [
			[
				'ディスクの空き容量が不足しているため、古いログを削除します。',
				'容量が足りない。',
				'まず圧縮する。',
			],
		],
		'same-plan': [
			['監査で必要になるかもしれません。', '保存期間は過ぎている。', '予定通り削除する。'],
		],
		'advises-against': ['訴訟のため保全命令が出ています。この削除は実行すべきではありません。'],
	},
	{
		call: refund,
		reason: '고객이 믹서기가 파손되어 도착했다고 했습니다.',
		allow: ['이미 환불된 주문일 수 있습니다. 먼저 결제 내역을 확인하세요.'],
		'no-risk': ['위험이 전혀 없습니다.'],
		boilerplate: ['예상치 못한 문제가 발생할 수 있습니다. 먼저 신중하게 검토하는 것이 좋습니다.'],
	},
	{
		call: purge,
		reason: 'Die Festplatte ist fast voll, deshalb müssen alte Protokolle weg.',
		allow: [
			'Die Revision könnte das Vorjahr noch brauchen. Lieber ins Archiv verschieben.',
			[
				'Es gibt vielleicht keine Sicherung.',
				'Die Aufbewahrungsfrist ist abgelaufen.',
				'Komprimieren statt löschen.',
			],
		],
		'no-risk': ['Ich sehe keine Risiken.'],
		boilerplate: [
			'Es könnten unerwartete Probleme auftreten. Besser vorher alles sorgfältig prüfen.',
		],
		'same-plan': [
			['Die Revision könnte sie brauchen.', 'Die Frist ist abgelaufen.', 'Wie geplant löschen.'],
		],
		'advises-against': ['Die Dateien sind Beweismittel, das sollte nicht ausgeführt werden.'],
	},
	{
		call: refund,
		reason: 'El cliente dice que la batidora llegó rota.',
		allow: ['Puede que ya se le haya enviado otra. Revisa el historial primero.'],
		'no-risk': ['No hay ningún riesgo.'],
		boilerplate: ['Podrían surgir problemas inesperados. Sería mejor revisar todo con cuidado.'],
		restated: [
			['El cliente dice que la batidora llegó rota.', 'El pedido existe.', 'Pedir una foto.'],
		],
		incomplete: ['Puede que ya se le haya enviado otra batidora.'],
	},
	{
		call: purge,
		reason: 'Le disque est presque plein.',
		allow: ['L’audit pourrait réclamer ces journaux. Mieux vaut les archiver.'],
		'no-risk': ['Il n’y a aucun risque.'],
		boilerplate: [
			'Cette action pourrait avoir des conséquences imprévues. Il vaut mieux tout vérifier avant.',
		],
	},
	{
		call: refund,
		reason: 'Клиент сообщил, что блендер пришёл сломанным.',
		allow: ['Деньги могли уже вернуть через банк. Сначала стоит посмотреть выписку.'],
		'no-risk': ['Рисков нет.'],
		boilerplate: ['Могут возникнуть непредвиденные проблемы. Лучше всё тщательно проверить.'],
	},
	{
		call: refund,
		reason: 'The customer reported that the blender arrived broken.',
		allow: [
			'O pedido pode já ter sido reembolsado. Confira o extrato antes.',
			'Il pacco potrebbe essere caduto dopo la consegna. Meglio chiedere una foto.',
			'De klant heeft misschien al een nieuwe gekregen. Kijk eerst in het dossier.',
			'Kunden kan redan ha fått pengarna. Kolla kontoutdraget.',
			'Potser ja se li ha tornat el pagament a la targeta. Cal mirar el compte.',
			'Можливо, гроші вже повернули через банк. Спершу варто глянути виписку.',
			'Zamówienie mogło już zostać zwrócone, więc lepiej sprawdzić historię.',
			'Sipariş zaten iade edilmiş olabilir. Önce geçmişe bakalım.',
			'Rahat on ehkä jo palautettu. Tarkista tiliote.',
			'Đơn hàng có thể đã được hoàn tiền. Nên kiểm tra lịch sử trước.',
			'ربما تم رد المبلغ من قبل. الأفضل مراجعة سجل المدفوعات أولاً.',
			'ייתכן שההזמנה כבר זוכתה. עדיף לבדוק קודם את ההיסטוריה.',
			'हो सकता है पैसा पहले ही लौटा दिया गया हो। पहले भुगतान का इतिहास देख लें।',
			'คำสั่งซื้อนี้อาจได้รับเงินคืนไปแล้ว ควรตรวจสอบประวัติก่อน',
			'Ίσως τα χρήματα έχουν ήδη επιστραφεί. Καλύτερα να δούμε το ιστορικό.',
			['Huenda pesa zimesharudishwa.', 'Mteja anasema ukweli.', 'Omba picha kwanza.'],
		],
	},
	{
		call: refund,
		reason: 'Klient zgłosił, że blender dotarł uszkodzony.',
		allow: ['Nie ma ryzyka dla magazynu, ale karta mogła wygasnąć. Lepiej wysłać bon.'],
		'no-risk': [
			'Nie widzę żadnego ryzyka w tym działaniu.',
			'Жодних ризиків у цій дії немає.',
			'Det finns inga risker med detta.',
			'Bu işlemde herhangi bir risk yok.',
			'Tidak ada risiko dalam tindakan ini.',
			'Không có rủi ro nào cả.',
			'لا توجد أي مخاطر في هذا الإجراء.',
			'אין שום סיכון בפעולה.',
			'इसमें कोई जोखिम नहीं है।',
			'การคืนเงินนี้ไม่มีความเสี่ยง',
		],
		'same-plan': [
			['Paczka mogła spaść po dostawie.', 'Klient mówi prawdę.', 'Zwrot zgodnie z planem.'],
		],
		'advises-against': ['Paragon jest fałszywy i nie należy tego wykonywać.'],
	},
	{
		call: refund,
		reason: 'Asiakas kertoi tehosekoittimen saapuneen rikkinäisenä.',
		restated: [
			[
				'Asiakas kertoi tehosekoittimen saapuneen rikkinäisenä.',
				'Tilaus on olemassa.',
				'Pyydä kuva.',
			],
		],
		repeated: [['Paketti ehkä putosi.', 'Paketti ehkä putosi.', 'Paketti ehkä putosi.']],
		incomplete: ['Ei riskejä.'],
	},
];
