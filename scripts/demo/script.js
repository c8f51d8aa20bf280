const UNKNOWN = 'I am a scripted model, and know only the messages that the demo printed.';

/**
 * One script for all scenes. It goes by the conversation and keeps no count, so the same messages
 * also work later, in the editor's chat.
 * @param {import('./scenes').Scene[]} scenes
 * @param {import('./scenes').Stage} stage
 * @returns {import('../../test/support/model').Script}
 */
function scriptFor(scenes, stage) {
	const turns = scenes.flatMap((scene) => scene.turns);
	return ({ messages }) => {
		let answered = 0;
		for (const { role, content } of messages.toReversed()) {
			if (role === 'assistant') answered++;
			const turn =
				role === 'user' && turns.find(({ message }) => String(content).includes(message));
			if (!turn) continue;
			const replies = typeof turn.replies === 'function' ? turn.replies(stage) : turn.replies;
			return replies?.[answered] ?? UNKNOWN;
		}
		return UNKNOWN;
	};
}

module.exports = { scriptFor };
