import { allows, commands, OPEN, refuses } from './harness';

describe('commands that throw away work', () => {
	refuses(
		OPEN,
		'shell.destructive',
		commands`
			git restore .
			git -C app restore --source=HEAD~1 -SW src
			git checkout -- .
			git checkout .
			git checkout HEAD src/a
			git checkout package.json
			git checkout -qf main
			git switch --discard-changes main
			git branch -D topic
			git branch --delete --force topic
			git stash clear
			sudo git stash drop
			git push origin :topic
			git reflog expire --expire=now --all
			npx prisma migrate reset --force
			pnpm dlx prisma@latest db push --force-reset
			./node_modules/.bin/prisma migrate reset
			bundle exec rails db:drop
			python3 manage.py flush --noinput
			docker compose exec app php artisan migrate:fresh
			docker volume rm test-db
			docker --context prod compose -f a.yml down -v
			sh -c 'docker system prune -af --volumes'
			kubectl -n shop delete pvc data
			terraform -chdir=infra destroy -auto-approve
			aws --profile a s3 rm s3://b --recursive
			redis-cli -n 2 FLUSHALL
			psql -c 'DROP TABLE orders'
			dropdb shop
			npm run db:reset
		`,
	);
	allows(
		OPEN,
		commands`
			git restore --staged .
			git checkout main && git checkout -b fix origin/main && git checkout - && git checkout v1.2.0
			git checkout feature/login --
			git branch -d topic && git branch -M main
			git stash && git stash pop && git stash push -m clear
			git commit -m "git restore ." && git log --grep restore
			git push origin HEAD:main
			echo docker volume rm a
			npx prisma migrate deploy && npm install prisma
			docker volume ls && docker compose down && docker run -v a:/b alpine
			kubectl delete ns a --dry-run=client
			terraform plan -destroy
			redis-cli get flushall
			psql -c 'SELECT 1'
		`,
	);
	const writable = ['.'];
	allows({ programs: ['git restore', 'npx prisma migrate reset'], writable }, [
		'git restore .',
		'npx prisma migrate reset',
	]);
	refuses({ programs: ['git', 'docker volume', 'npx'], writable }, 'shell.destructive', [
		'git restore .',
		'docker volume rm a',
		'npx dropdb a',
	]);
});
