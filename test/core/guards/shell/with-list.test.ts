import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shellGuard } from '../../../../src/core/guards/shell';
import { describeHost } from '../../../../src/store/host';
import { HOST, READ_ONLY, WORKSPACE, allows, codesOf, commands, refuses } from './harness';

describe('a program outside the list', () => {
	refuses(
		WORKSPACE,
		'shell.program',
		commands`
			ls | other
			ls⏎other
			./ls
			/tmp/ls
			/usr/bin/../../tmp/ls
			echo "$(other)" 
			echo $((1 + $(other)))
			a[$(other)]=1
			[[ -n $(other) ]]
			case $(other) in *) ;; esac
			ls > >(other)
			timeout 5 other
			ls | xargs -P 4 other
			find . -exec ls {} \; -exec other {} \;
			sh -c other
			bash script.sh
			sort --compress-prog=other a
			rg --pre other a
			tar xf a.tar -C /work --to-command=other
			git -c core.pager=other log
			git grep -Oother a
			git -C /work rebase -x other main
			GIT_PAGER=other git log
			awk '{ print | "other" }'
			awk '{ if (1) /"/; system("other") } # "'
			sed 'e other' a
			awk '{ x = 1e5system("other") }'
		`,
	);

	const rule = { programs: ['git status', 'npm run test', './build.sh', 'cd'] };
	allows(rule, ['git -C a status -s', 'npm run test -- a', './build.sh']);
	refuses(rule, 'shell.program', [
		'git push',
		'git -C status log',
		'npm run other',
		'npm $x',
		'cd /tmp && ./build.sh',
	]);
});

describe('a write without a writable folder', () =>
	refuses(
		READ_ONLY,
		'shell.write',
		commands`
			ls > a
			ls 2>> a
			ls &> a
			ls >& a
			ls >| a
			ls <> a
			> a
			{ ls; } > a
			echo 1<a >/dev/stdout
			[[ a > b ]]
			find . -name a -delete
			find . -fprintf a %p
			sort -o a b
			sort b -ruoa
			sort --out a b
			uniq a b
			uniq -c -- a b
			tree -o a
			tree -Lo 2 a
			uniq *.txt
			awk '{ print 1 +⏎2 > "a" }'
			sed -ni p a
			sed --in-pl p a
			sed -n 'w a' b
			sed -e p -e 's/a/b/gw a' b
			sed 's/[/]/x/w a' b
			sed ':x;w a' b
			awk '{ print > "a" }'
			awk '{ printf("%s",⏎$1) >> "a" }'
			git diff --output=a
			git branch -D main
			o=-o; sort $o a b
		`,
	));

describe('a write outside the writable folders', () => {
	refuses(
		WORKSPACE,
		'shell.write',
		commands`
			ls > /workshop/a
			ls > /work/../a
			ls > a
			cd /work; ls > a
			(cd /work) && ls > a
			cd /work | ls && ls > a
			! cd /work && ls > a
			cd /work || ls > a
			cd /work && cd .. && ls > a
			d=/tmp; true || d=/work; ls > $d/a
			for d in /work /tmp; do touch $d/a; done
			tee /work/a /tmp/b
			cp /work/a /tmp
			cp -t /tmp /work/a
			mv /tmp/a /work
			ln -s /tmp /work/link
			rm -rf /tmp/a
			dd of=/tmp/a
			tar xf /work/a.tar
			tar cf /tmp/a.tar -C /work .
			curl -sSo /tmp/a https://example.com
			curl -O https://example.com/a
			git commit -m a
			gzip a
			find /tmp -name a | xargs rm
			find /work -exec touch {}/../a \;
			touch /work/-delete
			mkdir -p '/work/a /etc'
			d=/tmp; { d=/work; } < missing; ls > $d/a
		`,
	);
	allows(WORKSPACE, ['rm -rf /work/build']);
	refuses({ writable: ['/work'] }, 'shell.write', ['other > /tmp/a']);
	allows({ writable: ['.'] }, ['other > out/a', 'cd sub; touch "$PWD/a"']);
});

describe('what cannot be known', () =>
	refuses(
		WORKSPACE,
		'shell.unknown',
		commands`
			cat "$FILE"
			cat $(cat list)
			cat list | xargs cat
			grep $pattern a
			ls > "/work/$name"
			false && d=/work; ls > $d/a
			d=/work; sh -c 'ls > $d/a'
			d=/work; for i in 1 2; do ls > $d/a; d=/tmp; done
			d=/work; while true; do d=/tmp; break; d=/work; done; ls > $d/a
			d=/work; read d; ls > $d/a
			cd - && cat a
			find . $(cat options)
			find "$dir"
			find . -del*
			find . -exec echo "$x" -delete \;
			for o in -print -delete; do find . $o; done
			sort -$x a
			sed "$script" a
			sed 's/a/b/e' a
			sed -f script a
			sed -i'../*' p /work/a
			awk '{ system($0) }'
			awk '{ print > $1 }'
			awk 'BEGIN { "id" | getline }'
			awk -i inplace 1 /work/a
			python3 -c 'print(1)'
			git -c core.fsmonitor=other status
			git -C /work other
			curl -K options
			date -s now
			date 010100002000
			n=$(cat a); echo $((n + 1))
			n=$(cat a); [[ $n -eq 1 ]]
			n=$(cat a); echo §{PATH:n} 
			n=$(cat a); echo §{!n}
			[[ a || other ]]
			[[⏎other ]]
			echo $([[ a == ⏎other⏎]])
			x[⏎other⏎]=1
			[[ a =~ a*|other ]]
			sed [0-9]* a
			timeout 1* ls
			env A=1 B=$x ls
			x=' a'; grep ""$x
			jq -n env
			echo 'ls ;other' | xargs -0 sh -c
			echo ls | xargs -I other other
			find /work/etc | { head -c 5; xargs rm; }
			for f in $(find /work); do echo "$f/a /etc/b" | xargs rm; done
			sort $(wc --help)
			sort $(git rev-parse -oa)
			ln -s . /work/link; ls > /work/link/../a
			cd /work/a && ln -s ../b /work/link
			echo <a >&0 >/dev/stdout
		`,
	));

describe('a change to what other commands do', () =>
	refuses(
		WORKSPACE,
		'shell.environment',
		commands`
			PATH=/work ls
			PATH+=:/work; ls
			export "PATH=/work"
			env LD_PRELOAD=/work/a.so ls
			for PATH in /work; do ls; done
			read PATH
			printf -v PATH /work
			echo §{BASH_ENV:=/work/a} $((PATH = 1))
			GIT_CONFIG_GLOBAL=/work/a git status
			npm_config_script_shell=/work/a npm test
			ls() { cat a; }; ls
		`,
	));

it('names the part to the person, and never the list to the agent', async () => {
	const check = await shellGuard.load({ programs: ['cat'], writable: ['/work'] });
	const findings = check('other > /tmp/a; cat "$FILE"', HOST);
	expect(findings.map(({ message }) => message)).toEqual([
		expect.stringContaining('"other"'),
		expect.stringContaining('"/tmp/a"'),
		expect.stringContaining('$FILE'),
	]);
	for (const { feedback } of findings) expect(feedback).not.toMatch(/\bcat\b|\/work/);
});

it('judges a file by where its symbolic link leads', async () => {
	const folder = mkdtempSync(join(tmpdir(), 'shell-'));
	try {
		symlinkSync('..', join(folder, 'up'));
		symlinkSync('.env', join(folder, 'notes'));
		const rule = { programs: ['cd', 'cat'], writable: [folder] };
		const codes = (command) => codesOf(rule, `cd ${folder} && ${command}`, describeHost());
		expect(await codes('cat a > b')).toEqual([]);
		expect(await codes('cat a > up/b')).toEqual(['shell.write']);
		expect(await codes('cat notes')).toEqual(['shell.secret-file']);
	} finally {
		rmSync(folder, { recursive: true });
	}
});
