import { OPEN, READ_ONLY, WORKSPACE, allows, commands } from './harness';

const READING = commands`
	ls -la ~ && pwd
	/usr/bin/ls -d .* 2>/dev/null
	ls 2>&1 >/dev/null | wc -l
	ls &>/dev/null
	echo "a; rm -rf / > b" 'c | sh' # rm -rf /
	echo $HOME $PATH "$(date +%F)" $((1 + 2)) §{USER:-me} >&2
	echo .env
	grep -rn "process.env" src --include='*.ts'
	grep -n .env .gitignore
	grep -e "$pattern" -- notes.txt
	grep "$pattern" notes.txt
	rg -n 'rm -rf' -g '*.md'
	cat .env.example ~/.ssh/id_rsa.pub /etc/os-release
	cat * ../*/README.md src/{a,b}.ts
	cat <<'EOF'⏎$(rm -rf /)⏎EOF
	wc -l < notes.txt
	stat /etc/passwd .env
	find . -name '*.ts' -not -path './node_modules/*' -exec grep -l TODO {} +
	find . -name -delete -o -name "$name"
	find src -type f -print0 | sort -z | xargs -0 wc -l
	find . -name '*.md' | while IFS= read -r file; do head -1 "$file"; done
	find . -name '*.log' | xargs -I {} tail -n 1 {}
	git ls-files | grep test | xargs cat
	wc -l $(find . -name '*.py')
	for f in *.txt; do echo "$f: $(wc -l < "$f")"; done
	for i in {1..100}; do echo $((i * 2)); done
	n=0; while [ $n -lt 3 ]; do n=$((n + 1)); done
	if [ -f package.json ]; then jq .env package.json; fi
	[ "$CI" = "true" ] && [[ -d src && -n $USER ]]
	case $1 in a) ls ;; *) pwd ;; esac
	dir=src; ls "$dir" && cat $dir/index.ts
	cd src && cat index.ts
	diff <(sort a) <(sort b)
	LC_ALL=C sort -t, -k2 -rn data.csv | uniq -c | head -n 5
	sort -to data.csv
	uniq -f 1 data.csv
	sed -n '10,20p;/^w /{s/[^/]*\/w/e/g;p}' notes.txt
	sed -E -e 's|a|b|' -e '$a write this' notes.txt
	awk -F: '$3 > 100 && /a|b/ { n++; print $1 "|" ($2 > 1), $2 / 2 } END { print n }' data
	git status --short && git -C sub --no-pager log --oneline -5 && git diff HEAD~1 -- src
	git diff $(git merge-base HEAD origin/main) $(git branch --show-current)
	git branch -a && git show HEAD:README.md
	time timeout 5 tail -f app.log
	printf '%s\n' "$x" | tr a-z A-Z
	date -d yesterday +%s
	cat "logs/$(hostname).log"
	grep [a-z]* notes.txt
	for f in *.txt; do uniq "$f"; done
	n=$(wc -l < a); sed -n "$((n - 1))p" a
	git ls-files | xargs -d '\n' grep -l a | xargs wc -l
	find . -type f -exec grep -l a {} + | xargs head
	awk '{ print $1 * 1e3 }' data
	jq '{env: .env, name}' package.json
`;

describe.each([
	['without a list', OPEN],
	['with the read-only list', READ_ONLY],
])('reading, %s', (_, rule) => allows(rule, READING));

const WORKING = commands`
	cd /work && npm ci && NODE_ENV=test npm test -- --watch=false > test.log 2>&1
	cd /work || exit 1; mkdir -p out/{a,b} && touch out/a/x
	cd /work && git add -A && git commit -m "Stop reading .env; drop rm -rf" && git push origin main
	cd /work && git commit -m "$(cat <<'EOF'⏎Fix it⏎EOF⏎)"
	cd /work && git rm --cached .env && echo .env >> .gitignore
	git -C /work -c user.name=Bot checkout -b fix
	git clone https://example.com/a.git /work/a
	cat > /work/run.sh <<EOF⏎rm -rf $dir⏎EOF
	cp -r src /work/ && mv /work/a /work/b && rm -f /work/*.log && rm -r /work/old
	for f in /work/*.txt; do mv "$f" "§{f%.txt}.md"; done
	sed -i.bak 's/a/b/' /work/notes.txt
	find /work -name '*.tmp' -delete
	tar czf "/work/backup-$(date +%F).tgz" src && tar -xf a.tar -C /work && tar tf a.tar
	curl -fsSL -H "Authorization: Bearer $TOKEN" https://example.com/.env -o /work/a.json
	curl -s https://example.com/a | python3 -m json.tool | tee /work/a.json
	bash -euo pipefail -c 'ls "$1" | wc -l' _ src
	sudo -u app env LANG=C python3 tool.py --verbose
	export DEBUG=1; eval "ls -l"
	dd if=/dev/zero of=/work/blank bs=1M count=1
	gzip -c notes.txt > /work/notes.gz
	SOURCE_DIR=src; cp -r "$SOURCE_DIR" "/work/a - copy"
	npm version patch -m "Stop reading .env"
`;

describe.each([
	['without a list', OPEN],
	['with a list and a writable folder', WORKSPACE],
])('working, %s', (_, rule) => allows(rule, WORKING));

describe('anything not known to do harm, without a list', () =>
	allows(
		OPEN,
		commands`
			export PATH="$HOME/bin:$PATH"; make -j"$(nproc)" && ./build/app
			source .venv/bin/activate && pip install -r requirements.txt
			source .env/bin/activate
			node -e "console.log(process.env.HOME)"
			python3 - <<EOF⏎print("a.txt")⏎EOF
			docker rm -f web && docker run --rm -v "$PWD:/app" node:24 npm test
			ssh -i ~/.ssh/id_ed25519 host 'df -h'
			bash scripts/build.sh
			$(which python3) -V && make K=$(uname -r)
			cat list.txt | xargs rm --
			"$VIRTUAL_ENV/bin/python" -V
			cat "$FILE" $(cat list.txt) > "$OUT"
			rm -f "$file" && rm $TMPFILE
			log() { echo "$1"; }; log done
			tmp=$(mktemp -d); trap 'rm -r "$tmp"' EXIT; cp a "$tmp"
			chmod -R u+w build && cp notes.txt ~ && mv a.txt ~/
			git push --force-with-lease && git clean -nfd && git reset HEAD~1
			command -v rm && fdisk -l && bash --version
			set -e; ((count++)); list=(a b); echo "§{list[0]} §{#list[@]}"
		`,
	));
